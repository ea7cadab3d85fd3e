import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');

/** Its message says all that a user needs; a stack trace would only bury that. */
export class PlainFailure extends Error {}

function scriptOf(tool: string): string {
  const folder = join(ROOT, 'node_modules', tool);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as {
    bin: string | Record<string, string>;
  };
  return join(folder, typeof bin === 'string' ? bin : (bin[tool] ?? ''));
}

/** Runs an installed package's command with no shell between, and ends it when this process is told to end. */
export async function runTool(tool: string, args: string[]): Promise<void> {
  const child = spawn(process.execPath, [scriptOf(tool), ...args], {
    cwd: ROOT,
    stdio: ['ignore', 'inherit', 'inherit'],
    // Lerna runs on Nx, whose daemon would outlive the command.
    env: { ...process.env, NX_DAEMON: 'false', NX_TUI: 'false', npm_config_loglevel: 'silent' },
  });
  const end = (): void => void child.kill();
  process.once('SIGTERM', end).once('exit', end);
  const [code] = (await once(child, 'exit')) as [number | null];
  process.off('SIGTERM', end).off('exit', end);
  if (code !== 0) throw new PlainFailure(`${tool} did not succeed.`);
}

/** Runs one script in each of the folders, a line of output at a time. */
export function runInPackages(script: string, folders: string[], concurrency: number): Promise<void> {
  const scopes = folders.map((folder) => `--scope=@halyard/${folder}`);
  return runTool('lerna', [
    'run',
    script,
    ...scopes,
    '--stream',
    '--no-sort',
    '--loglevel=error',
    `--concurrency=${concurrency}`,
  ]);
}
