import { MAX_SEGMENT_BYTES } from '@halyard/shared-api/limits';
import * as schemas from '@halyard/shared-api/schemas';
import { z } from 'zod';
import type { Deps } from '../deps';
import type { Api } from '../http/server';
import { idParams, noContent } from '../http/validation';
import { deleteUnusedSegment, getSegment, getSegmentHistory, getSegments, saveSegment } from './service';

export function segmentRoutes(api: Api, deps: Deps): void {
  api.get(
    '/projects/:id/segments',
    {
      schema: {
        summary: "List a project's segments, with where each is used",
        params: idParams,
        response: { 200: z.array(schemas.segmentSummary) },
      },
    },
    ({ caller, params }) => getSegments(deps, caller, params.id),
  );

  api.get(
    '/segments/:id',
    { schema: { summary: 'Get a segment with its conditions', params: idParams, response: { 200: schemas.segment } } },
    ({ caller, params }) => getSegment(deps, caller, params.id),
  );

  api.get(
    '/segments/:id/history',
    {
      schema: {
        summary: 'List the latest changes to a segment, newest first',
        params: idParams,
        response: { 200: z.array(schemas.segmentHistoryEntry) },
      },
    },
    ({ caller, params }) => getSegmentHistory(deps, caller, params.id),
  );

  api.post(
    '/segments',
    {
      bodyLimit: MAX_SEGMENT_BYTES,
      schema: {
        summary: 'Create or edit a segment',
        description: 'An edit needs the right to change flags in every environment that uses the segment.',
        body: schemas.saveSegment,
        response: { 200: schemas.segment },
      },
    },
    ({ caller, body }) => saveSegment(deps, caller, body),
  );

  api.delete(
    '/segments/:id',
    { schema: { summary: 'Delete a segment that no rule uses', params: idParams, response: { 204: noContent } } },
    async ({ caller, params }, reply) => {
      await deleteUnusedSegment(deps, caller, params.id);
      return reply.code(204).send();
    },
  );
}
