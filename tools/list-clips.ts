import { readdirSync, writeFileSync } from 'node:fs';

const rows = readdirSync('clips')
  .filter((name) => name !== 'animals')
  .sort()
  .map((file) => `  '${file}': () => new URL('../../clips/${file}', import.meta.url),`);

writeFileSync(
  'src/character/bundled-clips.ts',
  `// Written by tools/list-clips.ts. Bundlers copy a file only when its URL is spelt out in full.
export const BUNDLED_CLIPS: Readonly<Record<string, () => URL>> = {
${rows.join('\n')}
};
`,
);
