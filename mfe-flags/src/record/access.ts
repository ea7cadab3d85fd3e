import type { Flag } from '@halyard/shared-api/schemas';
import { can, environmentRefusal } from '@halyard/shared-auth/permissions';

/** A record, or a place where one could be. */
type Access = Pick<Flag, 'role' | 'environmentProtected' | 'environmentRequiresApproval'>;

function refusalOf(record: Access, onlySwitchesOff: boolean): string | undefined {
  const { role, environmentProtected: protect, environmentRequiresApproval: requireApproval } = record;
  return environmentRefusal(role, { protect, requireApproval }, onlySwitchesOff);
}

/** Why the user may not change this record; undefined when they may. */
export function changeRefusal(record: Access): string | undefined {
  return refusalOf(record, false);
}

/** The same by their role alone, which is all that switching off needs. */
export function roleRefusal(record: Access): string | undefined {
  return refusalOf(record, true);
}

/** The same for a change that reaches all of a flag's records, as renaming or deleting it everywhere does. */
export function everywhereRefusal(records: Access[]): string | undefined {
  return records.map(changeRefusal).find((reason) => reason !== undefined);
}

/** True when the user may not change the record, but may request a change. */
export function mustAsk(record: Access): boolean {
  return changeRefusal(record) !== undefined && can(record.role, 'change:request');
}
