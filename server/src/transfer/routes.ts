import { importResult, projectFile } from '@halyard/shared-api/schemas';
import { z } from 'zod';
import type { Deps } from '../deps';
import type { Api } from '../http/server';
import { idParams } from '../http/validation';
import { getProject } from '../projects/store';
import { exportProject } from './export';
import { importProject } from './import';
import { MAX_FILE_BYTES, withFileBodies } from './json-file';
import { parseProjectFile } from './project-file';

export function transferRoutes(api: Api, deps: Deps): void {
  api.get(
    '/projects/:id/export',
    { schema: { summary: 'Export a project as a file', params: idParams, response: { 200: projectFile } } },
    async ({ caller, params }) => exportProject(deps.db, (await getProject(deps.db, caller, params.id)).id),
  );

  withFileBodies(api, parseProjectFile, (files) => {
    files.post(
      '/projects/import',
      {
        bodyLimit: MAX_FILE_BYTES,
        schema: {
          summary: 'Make a new project from an exported file',
          querystring: z.object({ preview: z.enum(['true', 'false']).optional().describe('True changes nothing') }),
          body: projectFile,
          response: { 200: importResult },
        },
      },
      ({ caller, body, query }) => importProject(deps, caller, body, { preview: query.preview === 'true' }),
    );
  });
}
