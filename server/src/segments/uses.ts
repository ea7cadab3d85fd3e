import type { Rule, SegmentUse, Step } from '@halyard/shared-api/schemas';
import { segmentIdsOf } from '@halyard/shared-api/targeting/sentences';
import type { Database } from '../database/tables';
import { parseTargeting } from '../flags/targeting';
import { PENDING, stepsToCome } from '../schedules/store';

/**
 * For each of a project's segments that is in use, or just for one, the records whose rules use it, oldest first.
 * Rules that a schedule has yet to set count too: editing their segment would change a plan after its approval.
 */
export async function listUses(
  db: Database,
  projectId: string,
  segmentId?: string,
): Promise<Map<string, SegmentUse[]>> {
  const records = db
    .selectFrom('records')
    .innerJoin('flags', 'flags.id', 'records.flagId')
    .innerJoin('environments', 'environments.id', 'records.environmentId')
    .select(['records.id', 'records.flagId', 'flags.name', 'records.environmentId'])
    .select(['environments.name as environmentName', 'protect as environmentProtected'])
    .select('requireApproval as environmentRequiresApproval')
    .where('environments.projectId', '=', projectId)
    .orderBy('records.seq');
  // Only narrows the search: the rules themselves decide.
  const pattern = `%${segmentId ?? '"segments":["'}%`;
  const current = await records.select('targeting').where('targeting', 'like', pattern).execute();
  const planned = await records
    .innerJoin('schedules', 'schedules.recordId', 'records.id')
    .select(['steps', 'stepsDone'])
    .where('status', 'in', PENDING)
    .where('steps', 'like', pattern)
    .execute();

  const uses = new Map<string, Map<string, SegmentUse>>();
  function add(use: SegmentUse, rules: Rule[]): void {
    for (const id of segmentIdsOf(rules))
      uses.set(id, (uses.get(id) ?? new Map<string, SegmentUse>()).set(use.id, use));
  }
  for (const { targeting, ...use } of current) add(use, parseTargeting(targeting).rules);
  for (const { steps, stepsDone, ...use } of planned) {
    for (const { change } of stepsToCome({ steps: JSON.parse(steps) as Step[], stepsDone }))
      add(use, change.rules ?? []);
  }
  return new Map([...uses].map(([id, byRecord]) => [id, [...byRecord.values()]]));
}

export async function findUses(db: Database, projectId: string, segmentId: string): Promise<SegmentUse[]> {
  return (await listUses(db, projectId, segmentId)).get(segmentId) ?? [];
}
