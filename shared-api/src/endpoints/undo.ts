import { announce, request } from '@halyard/shared-api';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { forgetDeletion } from '../flag-cache';
import type { BringBackFlag, DeletedFlag, DeletedFlagPreview, RestoreMode, RestorePreview } from '../schemas';
import { resource } from './resource';

/** A preview is fetched for each look, and follows no event: it must not change under the hand that confirms it. */
const ONE_LOOK = { staleTime: 0, gcTime: 0, refetchOnReconnect: false };

export function useRestorePreview(historyId: string, mode: RestoreMode): UseQueryResult<RestorePreview> {
  return useQuery({ ...resource<RestorePreview>(`history/${historyId}/${mode}`), ...ONE_LOOK });
}

/** A 409 unless what is there is still at the preview's `version`. */
export async function restoreEntry(historyId: string, mode: RestoreMode, version: number): Promise<void> {
  const path = `history/${historyId}/${mode}`;
  await show(await request<Changed>(path, { method: 'POST', searchParams: { version } }));
}

export function useDeletedFlags(projectId?: string): UseQueryResult<DeletedFlag[]> {
  const path = projectId ? `deleted-flags?projectId=${encodeURIComponent(projectId)}` : 'deleted-flags';
  return useQuery(resource<DeletedFlag[]>(path, { refetchOn: (event) => 'projectId' in event }));
}

export function useDeletedFlag(flagId: string): UseQueryResult<DeletedFlagPreview> {
  return useQuery({ ...resource<DeletedFlagPreview>(`deleted-flags/${encodeURIComponent(flagId)}`), ...ONE_LOOK });
}

export async function bringBackFlag({ projectId, flagId }: DeletedFlag, json: BringBackFlag): Promise<void> {
  await request(`deleted-flags/${flagId}/restore`, { method: 'POST', json });
  await show({ projectId, flagId });
}

interface Changed {
  projectId: string;
  flagId?: string;
}

function show({ projectId, flagId }: Changed): Promise<void> {
  if (!flagId) return announce({ type: 'project', projectId });
  forgetDeletion(flagId);
  return announce({ type: 'flag', projectId, flagId });
}
