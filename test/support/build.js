import { execSync } from 'node:child_process';

/** The command line, the studio and the package are tested as built. */
export default function build() {
  if (!process.env.FORESTEP_SKIP_BUILD)
    execSync('npm run build', { stdio: 'pipe', env: { ...process.env, NODE_ENV: 'production' } });
}
