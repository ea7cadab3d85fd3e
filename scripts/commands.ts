import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildStale } from './build-stale';
import { develop } from './develop';
import { ROOT, runTool, ToolFailure } from './run-tool';

async function start(args: string[]): Promise<void> {
  await buildStale();
  // In this very process, so that signals and the exit code are the server's own.
  const server = join(ROOT, 'server/dist/main.js');
  process.argv = [process.execPath, server, 'serve', ...args];
  await import(pathToFileURL(server).href);
}

const COMMANDS: Record<string, (args: string[]) => Promise<void>> = {
  start,
  build: (folders) => buildStale(folders.length > 0 ? folders : undefined),
  dev: develop,
  test: (args) => runTool('jest', args),
};

export function main(name: string, args: string[]): void {
  const command = COMMANDS[name];
  if (!command) throw new Error(`There is no command "${name}".`);
  command(args).catch((error: unknown) => {
    console.error(error instanceof ToolFailure ? error.message : error);
    process.exit(1);
  });
}
