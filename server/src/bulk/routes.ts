import { bulkChange, bulkResult, promotion } from '@halyard/shared-api/schemas';
import { z } from 'zod';
import type { Deps } from '../deps';
import type { Api } from '../http/server';
import { idParams } from '../http/validation';
import { planBulkChange } from './bulk-change';
import { planPromotion } from './promotion';
import { applyPlan, previewPlan } from './service';

const schema = {
  params: idParams,
  querystring: z.object({
    preview: z.enum(['true', 'false']).optional().describe('True changes nothing, and is open to every member'),
  }),
  response: { 200: bulkResult },
};

export function bulkRoutes(api: Api, deps: Deps): void {
  const run = (preview?: string): typeof applyPlan => (preview === 'true' ? previewPlan : applyPlan);

  api.post(
    '/projects/:id/promote',
    {
      schema: {
        ...schema,
        summary: "Carry flags' tags, rules and variants from one environment to another, all of them or none",
        body: promotion,
      },
    },
    ({ caller, params, query, body }) =>
      run(query.preview)(deps, caller, params.id, (db) => planPromotion(db, params.id, body)),
  );

  api.post(
    '/projects/:id/bulk',
    { schema: { ...schema, summary: 'Switch or archive several records, all of them or none', body: bulkChange } },
    ({ caller, params, query, body }) =>
      run(query.preview)(deps, caller, params.id, (db) => planBulkChange(db, params.id, body)),
  );
}
