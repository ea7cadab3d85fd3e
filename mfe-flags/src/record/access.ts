import type { Flag } from '@halyard/shared-api/schemas';
import { flagAction, refusal } from '@halyard/shared-auth/permissions';

/** Why the user may not change this record; undefined when they may. */
export function changeRefusal({ role, environmentProtected }: Flag): string | undefined {
  return refusal(role, flagAction(environmentProtected));
}

/** The same for a change that reaches all of a flag's records, as renaming or deleting it everywhere does. */
export function everywhereRefusal(records: Flag[]): string | undefined {
  return records.map(changeRefusal).find((reason) => reason !== undefined);
}
