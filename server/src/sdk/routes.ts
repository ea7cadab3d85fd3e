import type { FastifyInstance } from 'fastify';
import type { Deps } from '../deps';
import type { Api } from '../http/server';
import { ofrepRoutes } from './ofrep/routes';

/** The doors through which standard SDKs read flags. They answer from memory. */
export async function sdkRoutes(app: FastifyInstance, { deps }: { deps: Deps }): Promise<void> {
  await app.register(ofrepRoutes, { prefix: '/environments/:environmentId/ofrep/v1', deps });
}

export function sdkTokenRoutes(_api: Api, _deps: Deps): void {
  return;
}
