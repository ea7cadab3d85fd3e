import type { FastifyInstance } from 'fastify';
import type { Deps } from '../deps';
import type { Api } from '../http/server';

export function sdkRoutes(_app: FastifyInstance, _options: { deps: Deps }, done: () => void): void {
  done();
}

export function sdkTokenRoutes(_api: Api, _deps: Deps): void {
  return;
}
