import type { Command } from '../cli/command';

export const transferCommands: Command[] = [];
