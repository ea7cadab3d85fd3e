import { announce, request } from '@halyard/shared-api';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { isGone } from '../flag-cache';
import type { BrakeResult, Flag, PendingSchedule, SaveSchedule, Schedule } from '../schemas';
import { resource } from './resource';

type FlagScope = Pick<Flag, 'projectId' | 'flagId'>;

/** A project's running and paused schedules. A schedule's changes come as `flag` events. */
export function usePendingSchedules(projectId: string): UseQueryResult<PendingSchedule[]> {
  return useQuery(
    resource<PendingSchedule[]>(`projects/${projectId}/schedules`, {
      refetchOn: (event) => event.type === 'flag' && event.projectId === projectId,
    }),
  );
}

/** A flag's schedules in every environment. A `project` event may change what the user may do with them. */
export function useSchedules({ projectId, flagId }: FlagScope): UseQueryResult<Schedule[]> {
  return useQuery(
    resource<Schedule[]>(`flags/${flagId}/schedules`, {
      refetchOn: (event) =>
        (event.type === 'flag' && event.flagId === flagId && !isGone(flagId)) ||
        (event.type === 'project' && event.projectId === projectId),
    }),
  );
}

/** Refreshes after a refusal too, which often means that the schedule has moved on. */
function post<Reply>({ projectId, flagId }: FlagScope, path: string, json?: unknown): Promise<Reply> {
  return request<Reply>(path, { method: 'POST', json }).finally(() => announce({ type: 'flag', projectId, flagId }));
}

export function createSchedule(record: Flag, steps: SaveSchedule['steps']): Promise<Schedule> {
  return post(record, 'schedules', { id: record.id, steps });
}

export function controlSchedule(schedule: Schedule, move: 'pause' | 'resume' | 'cancel'): Promise<Schedule> {
  return post(schedule, `schedules/${schedule.scheduleId}/${move}`);
}

/** Through the console's own API address, since the public one may be another origin. */
export function pullBrake(schedule: Schedule, brakeUrl: string): Promise<BrakeResult> {
  return post(schedule, brakeUrl.slice(brakeUrl.lastIndexOf('brakes/')));
}
