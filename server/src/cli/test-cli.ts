import { commands } from './commands';
import { runCli } from './run';

/** Runs a command line, split at its spaces, and gives what it printed. */
export async function halyard(line: string, env: Record<string, string> = {}): Promise<string> {
  const printed: string[] = [];
  await runCli(commands, line.split(' '), { env, print: (text) => printed.push(text) });
  return printed.join('\n');
}
