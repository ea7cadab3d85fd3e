import { explainRequest, explanations } from '@halyard/shared-api/schemas';
import type { Deps } from '../deps';
import type { Api } from '../http/server';
import { idParams } from '../http/validation';
import { explainFlags } from './service';

export function explainRoutes(api: Api, deps: Deps): void {
  api.post(
    '/projects/:id/explain',
    {
      schema: {
        summary: "Tell what one user gets from a project's flags in each environment, and why",
        description: 'It changes nothing, and is not counted in analytics.',
        params: idParams,
        body: explainRequest,
        response: { 200: explanations },
      },
    },
    ({ caller, params, body }) => explainFlags(deps, caller, params.id, body),
  );
}
