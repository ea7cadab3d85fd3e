import { adminCommands } from '../admin/commands';
import { areaCommands } from '../areas/commands';
import { readConfig } from '../config';
import { serve } from '../serve';
import { transferCommands } from '../transfer/commands';
import { unleashImportCommand } from '../unleash-import/command';
import type { Command } from './command';
import { flagCommands } from './flag-commands';

export const commands: Command[] = [
  { name: 'serve', usage: '', summary: 'Run the server (the default)', run: ({ env }) => serve(readConfig(env)) },
  ...flagCommands,
  ...areaCommands,
  ...transferCommands,
  unleashImportCommand,
  ...adminCommands,
];
