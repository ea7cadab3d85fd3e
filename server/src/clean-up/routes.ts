import { cleanUpReport } from '@halyard/shared-api/schemas';
import type { Deps } from '../deps';
import type { Api } from '../http/server';
import { idParams } from '../http/validation';
import { reportCleanUp } from './service';

export function cleanUpRoutes(api: Api, deps: Deps): void {
  api.get(
    '/projects/:id/clean-up',
    {
      schema: {
        summary: "List a project's unused flags, and those that are ready to remove from the code",
        params: idParams,
        response: { 200: cleanUpReport },
      },
    },
    ({ caller, params }) => reportCleanUp(deps, caller, params.id),
  );
}
