import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Relative, so that the built studio works from any folder of any host.
  base: './',
  build: { outDir: 'dist/site', assetsInlineLimit: 0, chunkSizeWarningLimit: 2000 },
  // The examples import the package by name, and here that is its source.
  resolve: { tsconfigPaths: true },
  server: { host: '127.0.0.1' },
  test: {
    include: ['test/**/*.test.js', 'examples/*.test.ts'],
    globalSetup: 'test/support/build.js',
    tags: [
      { name: 'browser', description: 'Drives Chromium.' },
      { name: 'cli', description: 'Starts the command line many times.' },
      { name: 'package', description: 'Installs the package elsewhere, from the registry.' },
      { name: 'long', description: 'A matrix or a soak.' },
    ],
    // Vitest would leave a core idle, which on two cores is half of them.
    maxWorkers: availableParallelism(),
    // Loading three afresh for each file would take as long as many of the tests.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 240_000,
  },
});
