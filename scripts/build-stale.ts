import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import manifest from '../package.json';
import { ROOT, runInPackages } from './run-tool';

const SHARED_INPUTS = ['shared-auth', 'shared-api', 'shared-ui', 'tooling', 'package-lock.json', 'CHANGELOG.md'];
/** Folders that one package is built from, besides its own. */
const FURTHER_INPUTS: Partial<Record<string, string[]>> = { 'mfe-flags': ['examples'] };
const NOT_AN_INPUT = /^(?:node_modules|dist|target|\..*)$|\.test\.tsx?$/;
const PROGRESS_EVERY_MS = 10_000;

/** The shell and the areas that come with Halyard. Any other area reaches a console by being released. */
export function consoleFolders(): string[] {
  return ['shell', ...manifest.halyard.areas];
}

function fingerprint(path: string): string {
  const entries = readdirSync(path, { withFileTypes: true }).filter(({ name }) => !NOT_AN_INPUT.test(name));
  return digest(entries.flatMap((entry) => [entry.name, contentOf(join(path, entry.name), entry.isDirectory())]));
}

function contentOf(path: string, isFolder: boolean): string | Buffer {
  return isFolder ? fingerprint(path) : readFileSync(path);
}

function digest(parts: (string | Buffer)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');
}

const inputsOf = (folder: string): string[] =>
  [folder, ...(FURTHER_INPUTS[folder] ?? [])].map((name) => join(ROOT, name));

/** Inside the output, so that any other build of that folder, such as a development one, clears it. */
const stampOf = (folder: string): string => join(ROOT, folder, 'dist', '.built-from');

/** Builds the packages whose sources differ from what their `dist` was built from. */
export async function buildStale(folders = [...consoleFolders(), 'server']): Promise<void> {
  const shared = digest(SHARED_INPUTS.map((name) => contentOf(join(ROOT, name), !name.includes('.'))));
  const stale = folders
    .map((folder) => ({ folder, sources: digest([shared, ...inputsOf(folder).map(fingerprint)]) }))
    .filter(({ folder, sources }) => !existsSync(stampOf(folder)) || readFileSync(stampOf(folder), 'utf8') !== sources);
  if (stale.length === 0) return;

  const names = stale.map(({ folder }) => folder);
  console.log(`Building ${names.join(', ')}. Later starts skip what has not changed.`);
  const began = Date.now();
  const seconds = (): number => Math.round((Date.now() - began) / 1000);
  const progress = setInterval(() => console.log(`Still building (${seconds()} s)…`), PROGRESS_EVERY_MS);
  await runInPackages('build', names, availableParallelism()).finally(() => clearInterval(progress));
  for (const { folder, sources } of stale) writeFileSync(stampOf(folder), sources);
  console.log(`Built in ${seconds()} s.`);
}
