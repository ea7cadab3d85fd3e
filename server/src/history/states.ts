// An event's `before` or `after`, in today's shape whichever release wrote it.
import type { RecordState, SegmentState } from '@halyard/shared-api/schemas';
import { NO_TARGETING } from '../flags/targeting';

export interface EnvironmentState {
  name: string;
  protect: boolean;
  requireApproval: boolean;
}

/** Entries from before there were rules lack them. */
export function parseState(json: string | null): RecordState | null {
  return json === null ? null : { ...NO_TARGETING, ...(JSON.parse(json) as RecordState) };
}

export function parseSegment(json: string | null): SegmentState | null {
  return json === null ? null : (JSON.parse(json) as SegmentState);
}

/** Entries from before there were approvals lack that field. */
export function parseEnvironment(json: string | null): EnvironmentState | null {
  return json === null
    ? null
    : { requireApproval: false, ...(JSON.parse(json) as Omit<EnvironmentState, 'requireApproval'>) };
}
