import { userInfo } from 'node:os';
import type { Command, Invocation } from '../cli/command';
import { readConfig } from '../config';
import { closeDeps, openDeps, type Deps } from '../deps';
import { createServer } from '../http/server';
import { requireEmbeddedDatabase } from '../transfer/embedded-file';
import { NO_USER, type Actor } from '../users/actor';

/** Runs a command on the server's own database, with the server's settings and no sign-in. */
export function onHost(work: (deps: Deps, actor: Actor, invocation: Invocation) => Promise<void>): Command['run'] {
  return async (invocation) => {
    const config = readConfig(invocation.env);
    if (config.databaseUrl === undefined) requireEmbeddedDatabase(config.dataDir);
    const deps = await openDeps(config, createServer(config).log);
    try {
      const label = `halyard admin (${invocation.env.SUDO_USER ?? accountName()})`;
      await work(deps, { kind: 'host', userId: NO_USER, label }, invocation);
    } finally {
      await closeDeps(deps);
    }
  };
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no name.
    return `uid ${String(process.getuid?.())}`;
  }
}
