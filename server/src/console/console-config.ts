import type { ConsoleConfig } from '@halyard/shared-api/schemas';
import type { FastifyBaseLogger } from 'fastify';
import type { Config } from '../config';
import type { SignIn } from '../sign-in';
import { readBundledAreas, readShellBuild } from './builds';

/** Reads the builds each time, so that a rebuilt area needs no restart. */
export async function readConsoleConfig(
  config: Config,
  signIn: SignIn,
  log: FastifyBaseLogger,
): Promise<ConsoleConfig> {
  const [build, areas] = await Promise.all([readShellBuild(config.rootDir), readBundledAreas(config.rootDir, log)]);
  return {
    apiUrl: '/api',
    publicApiUrl: `${config.publicUrl}/api`,
    keycloak: signIn.keycloak,
    trial: !config.oidc,
    version: config.version,
    build,
    supportContact: config.supportContact,
    sla: config.sla,
    areas,
  };
}
