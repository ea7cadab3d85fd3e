import { readConfig } from '../config';
import { serve } from '../serve';
import { transferCommands } from '../transfer/commands';
import type { Command } from './command';

export const commands: Command[] = [
  { name: 'serve', usage: '', summary: 'Run the server (the default)', run: ({ env }) => serve(readConfig(env)) },
  ...transferCommands,
];
