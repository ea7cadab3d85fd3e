import type { SegmentUse } from '@halyard/shared-api/schemas';
import { segmentIdsOf } from '@halyard/shared-api/targeting/sentences';
import type { Database } from '../database/tables';
import { parseTargeting } from '../flags/targeting';

/** For each of a project's segments that is in use, or just for one, the records whose rules use it, oldest first. */
export async function listUses(
  db: Database,
  projectId: string,
  segmentId?: string,
): Promise<Map<string, SegmentUse[]>> {
  const rows = await db
    .selectFrom('records')
    .innerJoin('flags', 'flags.id', 'records.flagId')
    .innerJoin('environments', 'environments.id', 'records.environmentId')
    .select(['records.id', 'flagId', 'flags.name', 'environmentId', 'targeting'])
    .select(['environments.name as environmentName', 'protect as environmentProtected'])
    .select('requireApproval as environmentRequiresApproval')
    .where('environments.projectId', '=', projectId)
    // Only narrows the search: the rules themselves decide.
    .where('targeting', 'like', `%${segmentId ?? '"segments":["'}%`)
    .orderBy('records.seq')
    .execute();

  const uses = new Map<string, SegmentUse[]>();
  for (const { targeting, ...use } of rows) {
    for (const id of segmentIdsOf(parseTargeting(targeting).rules)) {
      if (!uses.get(id)?.push(use)) uses.set(id, [use]);
    }
  }
  return uses;
}

export async function findUses(db: Database, projectId: string, segmentId: string): Promise<SegmentUse[]> {
  return (await listUses(db, projectId, segmentId)).get(segmentId) ?? [];
}
