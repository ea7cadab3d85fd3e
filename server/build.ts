import { build } from 'esbuild';
import manifest from './package.json';

await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ['src/main.ts'],
  outfile: 'dist/main.js',
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  sourcemap: true,
  // Our own packages are TypeScript source, so they go into the bundle; the others load from node_modules.
  external: Object.keys(manifest.dependencies).filter((name) => !name.startsWith('@halyard/')),
  logLevel: 'warning',
});
