import type { ServerResponse } from 'node:http';
import type { Database } from '../database/tables';
import type { Api } from '../http/server';
import type { Caller } from './actor';

const CHECK_MS = 2000;

/** A stream's caller is checked once, as it opens. This ends it when any process revokes the token or the user. */
export function endRevokedStreams(api: Api, db: Database): void {
  const open = new Map<ServerResponse, Caller>();
  let checking: Promise<void> | undefined;

  async function check(): Promise<void> {
    const streams = [...open];
    const users = await db.selectFrom('users').select('id').where('deactivatedAt', 'is not', null).execute();
    const tokenIds = new Set(streams.flatMap(([, { tokenId }]) => tokenId ?? []));
    const query = db.selectFrom('tokens').select('id');
    const tokens = tokenIds.size > 0 ? await query.where('id', 'in', [...tokenIds]).execute() : [];

    const deactivated = new Set(users.map(({ id }) => id));
    const valid = new Set(tokens.map(({ id }) => id));
    for (const [stream, { userId, tokenId }] of streams) {
      if (deactivated.has(userId) || (tokenId !== undefined && !valid.has(tokenId))) stream.end();
    }
  }

  const timer = setInterval(() => {
    if (open.size === 0) return;
    checking ??= check()
      .catch((error: unknown) => api.log.debug({ err: error }, 'Open streams could not be checked'))
      .finally(() => (checking = undefined));
  }, CHECK_MS).unref();

  api.addHook('preHandler', ({ routeOptions, caller }, { raw }, done) => {
    if (routeOptions.url === '/api/events' && !raw.destroyed) {
      open.set(raw, caller);
      raw.once('close', () => open.delete(raw));
    }
    done();
  });
  api.addHook('preClose', (done) => {
    clearInterval(timer);
    done();
  });
}
