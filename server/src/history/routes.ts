import { historyEntry, id } from '@halyard/shared-api/schemas';
import { z } from 'zod';
import type { Deps } from '../deps';
import type { Api } from '../http/server';
import { idParams } from '../http/validation';
import { getFlagHistory } from './service';

const MAX_ENTRIES = 1000;

const page = z.object({
  limit: z.coerce.number().int().min(1).max(MAX_ENTRIES).default(MAX_ENTRIES),
  before: id.optional().describe('A historyId: lists only older entries'),
});

export function historyRoutes(api: Api, deps: Deps): void {
  api.get(
    '/flags/:id/history',
    {
      schema: {
        summary: "List the changes to a record, or by flagId to all of a flag's records, newest first",
        params: idParams,
        querystring: page,
        response: { 200: z.array(historyEntry) },
      },
    },
    ({ caller, params, query }) => getFlagHistory(deps, caller, params.id, query),
  );
}
