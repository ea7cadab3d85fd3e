import type { SegmentSummary } from '@halyard/shared-api/schemas';
import { flagAction, refusal, type Role } from '@halyard/shared-auth/permissions';

type Used = Pick<SegmentSummary, 'usedBy'>;

/** Why the user may not change a segment, which changes every record that uses it; undefined when they may. */
export function editRefusal(role: Role, { usedBy }: Used): string | undefined {
  const barred = usedBy.find(({ environmentProtected }) => environmentProtected);
  const reason = refusal(role, flagAction(Boolean(barred)));
  return reason && barred ? `“${barred.name}” uses this segment in ${barred.environmentName}. ${reason}` : reason;
}

export function deleteRefusal(role: Role, { usedBy }: Used): string | undefined {
  const inUse = 'A segment in use cannot be deleted. Take it out of the rules that use it first.';
  return refusal(role, 'flag:change') ?? (usedBy.length > 0 ? inUse : undefined);
}
