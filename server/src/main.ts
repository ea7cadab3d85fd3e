import { CommandError } from './cli/command';
import { commands } from './cli/commands';
import { runCli } from './cli/run';
import { HttpError } from './http/errors';
import { StartError } from './start-error';

function explain(error: unknown): unknown {
  const isServing = [undefined, 'serve'].includes(process.argv[2]);
  if (error instanceof StartError && isServing) return `Halyard cannot start. ${error.message}`;
  return error instanceof StartError || error instanceof CommandError || error instanceof HttpError
    ? error.message
    : error;
}

try {
  await runCli(commands, process.argv.slice(2), { env: process.env, print: console.log });
} catch (error) {
  console.error(explain(error));
  process.exitCode = 1;
}
