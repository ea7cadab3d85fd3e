import { health, type Health } from '@halyard/shared-api/schemas';
import { withDeadline } from '../deadline';
import type { Deps } from '../deps';
import type { Api } from '../http/server';

const DATABASE_DEADLINE_MS = 2000;

export function healthRoutes(app: Api, { db, config }: Deps): void {
  app.get(
    '/api/health',
    {
      config: { unlogged: true },
      schema: {
        summary: 'Check that the server is ready',
        description: 'Answers 200 while the database is down too, since flags are evaluated from memory.',
        security: [],
        response: { 200: health },
      },
    },
    async (_request, reply): Promise<Health> => {
      const probe = withDeadline(DATABASE_DEADLINE_MS, db.selectFrom('migrations').select('version').execute());
      const database = await probe.then(() => 'up' as const).catch(() => 'down' as const);
      reply.header('cache-control', 'no-store');
      return { status: 'ok', version: config.version, database };
    },
  );
}
