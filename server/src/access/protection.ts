import { environmentRefusal, type Protection } from '@halyard/shared-auth/permissions';
import { HttpError } from '../http/errors';
import type { MemberWrite } from './in-project';

/** Why this write may not change flags in an environment; undefined when it may. */
export function writeRefusal(write: MemberWrite, environment: Protection, onlySwitchesOff = false): string | undefined {
  const { protect, requireApproval } = environment;
  return environmentRefusal(
    write.role,
    { protect, requireApproval: requireApproval && !write.approved },
    onlySwitchesOff,
  );
}

export function requireChange(write: MemberWrite, environment: Protection, onlySwitchesOff = false): void {
  const reason = writeRefusal(write, environment, onlySwitchesOff);
  if (reason !== undefined) throw new HttpError(403, reason);
}
