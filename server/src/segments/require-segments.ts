import type { Rule } from '@halyard/shared-api/schemas';
import { segmentIdsOf } from '@halyard/shared-api/targeting/sentences';
import type { Write } from '../access/in-project';
import { HttpError } from '../http/errors';
import { listSegmentNames } from './names';

/** Refuses rules that name a segment that the project does not have. */
export async function requireSegments(
  { tx, projectId }: Pick<Write, 'tx' | 'projectId'>,
  rules: Rule[],
): Promise<void> {
  const used = segmentIdsOf(rules);
  if (used.length === 0) return;
  const names = await listSegmentNames(tx, [projectId]);
  const missing = used.find((id) => !names.has(id));
  if (missing)
    throw new HttpError(
      409,
      `A rule uses the segment ${missing}, which this project does not have. It may have been deleted.`,
    );
}
