import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { test as base } from '@playwright/test';

export const ROOT = join(import.meta.dirname, '../..');
/** What `npm run` adds to the environment, and the developer's own Halyard settings. */
const NOT_A_USERS =
  /^(?:npm_(?:package_|config_local_prefix)|INIT_CWD$|NODE_PATH$|HALYARD_|(?:DATABASE|SMTP)_URL$|HOST$)/;

/** A user's environment, in which none of the checkout's tools can be found. */
export const USER_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_A_USERS.test(name))),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
};

/** Resolves to the command's output, and fails with all that it printed. */
export function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env: USER_ENV, maxBuffer: 2 ** 26 }, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${stdout}`));
      else resolve(stdout.trim());
    });
  });
}

/** Adds an empty folder outside the checkout. */
export const test = base.extend<{ outside: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from the pattern.
  outside: async ({}, provide) => {
    const folder = await mkdtemp(join(tmpdir(), 'halyard-package-'));
    await provide(folder);
    await rm(folder, { recursive: true, force: true });
  },
});
