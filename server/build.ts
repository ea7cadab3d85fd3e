import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import product from '../package.json';

// The CommonJS packages in the bundle require Node's own modules, which an ES module cannot do unaided.
const BANNER = `#!/usr/bin/env node
import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

/** A bundled package's licence asks that its text travel with the copy. */
function licenceOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json')) as Record<'name' | 'version' | 'license', string>;
  const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
  return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}

const { metafile } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ['src/main.ts'],
  outfile: 'dist/main.js',
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  sourcemap: true,
  metafile: true,
  banner: { js: BANNER },
  // An installed Halyard runs the very versions that were tested. Only native code, which the root lists, stays out.
  external: Object.keys(product.dependencies),
  logLevel: 'warning',
});

const packages = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
const folders = [...new Set(packages)].sort().map((folder) => join(import.meta.dirname, folder));
writeFileSync(join(import.meta.dirname, 'dist/licences.txt'), folders.map(licenceOf).join('\n\n----\n\n'));
