import type { Rule } from '@halyard/shared-api/schemas';
import { segmentIdsOf, type SegmentNames } from '@halyard/shared-api/targeting/sentences';
import type { Database } from '../database/tables';

/** The names of the projects' segments, by id. */
export async function listSegmentNames(db: Database, projectIds: string[]): Promise<Map<string, string>> {
  if (projectIds.length === 0) return new Map();
  const rows = await db.selectFrom('segments').select(['id', 'name']).where('projectId', 'in', projectIds).execute();
  return new Map(rows.map(({ id, name }) => [id, name]));
}

/** Those of them that some rules use. */
export function nameSegments(rules: Rule[], names: Map<string, string>): SegmentNames {
  return segmentIdsOf(rules).flatMap((segmentId) => {
    const name = names.get(segmentId);
    return name === undefined ? [] : { segmentId, name };
  });
}
