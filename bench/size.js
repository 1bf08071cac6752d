import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

const IMPORTS = {
  'Tracker and raycastParabola': 'Tracker, raycastParabola',
  'loadCharacter and MeshWorld': 'loadCharacter, MeshWorld',
};

/** Gzipped bytes that an app loads at once for some imports, beside three. Decoders that load on demand are left out. */
async function sizeOf(names) {
  const entry = `import { ${names} } from ${JSON.stringify(fileURLToPath(new URL('../dist/index.js', import.meta.url)))}; console.log(${names});`;
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === 'entry' ? '\0entry' : null),
        load: (id) => (id === '\0entry' ? entry : null),
      },
    ],
    build: {
      write: false,
      assetsInlineLimit: 0,
      modulePreload: false,
      rollupOptions: { input: 'entry', external: ['three'] },
    },
  });
  const chunks = new Set(output.filter((chunk) => chunk.isEntry));
  for (const chunk of chunks)
    for (const other of output) if (chunk.imports.includes(other.fileName)) chunks.add(other);
  return [...chunks].reduce((sum, { code }) => sum + gzipSync(code).length, 0);
}

export async function benchSize() {
  const lines = [];
  for (const [name, names] of Object.entries(IMPORTS))
    lines.push(`${name.padEnd(44)}${((await sizeOf(names)) / 1000).toFixed(1).padStart(9)} KB gzipped`);
  return { ratios: {}, lines };
}
