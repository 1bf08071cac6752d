import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createServer, transformWithOxc } from 'vite';
import { expect, test } from 'vitest';
import { parseBoneMap, parsePreset, playTake } from '../../src/index.ts';
import { launch, needBrowser } from '../support/browser.js';

const at = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const PAGES = readdirSync(at('docs')).filter((name) => name.endsWith('.md'));

function samples(language) {
  return PAGES.flatMap((page) =>
    [
      ...readFileSync(at(`docs/${page}`), 'utf8').matchAll(
        new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'),
      ),
    ].map(([, code], i) => ({ name: `${page}, sample ${i + 1}`, code })),
  );
}

test("the manual's takes, presets and bone maps open", () => {
  const readers = {
    'forestep-take': (take) => playTake({ ...take, duration: 0.5 }),
    'forestep-preset': parsePreset,
    'forestep-bone-map': parseBoneMap,
  };
  const files = samples('json').map(({ code }) => JSON.parse(code));
  const takeParts = files
    .filter(({ format, companion }) => !format && companion)
    .map((part) => ({ format: 'forestep-take', version: 1, ...part }));
  const opened = [...files, ...takeParts]
    .filter(({ format }) => format in readers)
    .map((file) => readers[file.format](file));
  expect(opened.length).toBeGreaterThan(4);
});

test("the manual's links lead somewhere", () => {
  for (const page of [...PAGES.map((name) => `docs/${name}`), 'README.md']) {
    for (const [, file, heading] of readFileSync(at(page), 'utf8').matchAll(
      /\]\((?!http)([^)#]*)#?([^)]*)\)/g,
    )) {
      const text = readFileSync(at(file ? page.replace(/[^/]*$/, file) : page), 'utf8');
      const headings = [...text.matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
      if (heading) expect(headings, `${page} links to ${file}#${heading}`).toContain(heading);
    }
  }
});

// Those that are tests themselves run from examples/.
test("the manual's code runs in the browser", { tags: 'browser' }, async (context) => {
  needBrowser(context);
  const all = samples('ts').filter(({ code }) => !code.includes("'vitest'"));
  const manual = {
    name: 'manual',
    enforce: 'pre',
    resolveId(id, importer) {
      if (/^\/sample-\d+$/.test(id)) return id;
      const [, entry] = /^forestep(\/\w+)?$/.exec(id) ?? [];
      return id.startsWith('forestep') && importer ? at(`src${entry ?? ''}/index.ts`) : null;
    },
    load: (id) => (id.startsWith('/sample-') ? transformWithOxc(all[id.slice(8)].code, 'sample.ts') : null),
  };
  const server = await (
    await createServer({
      root: at(''),
      configFile: false,
      logLevel: 'error',
      plugins: [manual],
      optimizeDeps: { entries: ['test/package/manual-context.js', 'src/*/index.ts'] },
      server: { port: 0, host: '127.0.0.1', watch: null },
    })
  ).listen();
  const browser = await launch();
  try {
    const page = await browser.newPage();
    await page.route('**/blank', (route) =>
      route.fulfill({ contentType: 'text/html', body: '<body></body>' }),
    );
    await page.route(/\/hero\.\w+$/, (route) => route.fulfill({ path: at('models/mannequin.vrm') }));
    await page.route('**/pack/*', (route) =>
      route.fulfill({ path: at(`clips/${route.request().url().split('/').at(-1)}`) }),
    );
    const set = { format: 'forestep-blend-set', version: 1, database: 'test/package/stored/database-1.fsdb' };
    await page.route('**/set.json', (route) => route.fulfill({ json: set }));
    await page.goto(`${server.resolvedUrls.local[0]}blank`);
    const faults = [];
    for (const [i, { name, code }] of all.entries()) {
      // As text, since Vitest would rewrite the imports of a function.
      const script = `import('/test/package/manual-context.js').then(({ setScene }) => setScene(${JSON.stringify(code)})).then(() => import('/sample-${i}')).then(() => null)`;
      await page.evaluate(script).catch(({ message }) => faults.push(`${name}: ${message}`));
    }
    expect(all.length).toBeGreaterThan(12);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
    await server.close();
  }
});
