import { runCli } from '../cli/run';
import { transferCommands } from './commands';

/** Runs one of this feature's commands with just these settings, and gives what it printed. */
export async function halyard(env: Record<string, string>, ...argv: string[]): Promise<string> {
  const lines: string[] = [];
  await runCli(transferCommands, argv, { env, print: (line) => lines.push(line) });
  return lines.join('\n');
}
