import { announce, request, type Following } from '@halyard/shared-api';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { cacheRecord, isGone, withDeletion } from '../flag-cache';
import type { CopyResult, Flag, FlagDetail, FlagSuggestion, HistoryEntry, SaveFlag } from '../schemas';
import { isNotFound, resource } from './resource';

function following(flagId: string): Following {
  const id = flagId.toLowerCase();
  return {
    refetchOn: (event) => event.type === 'project' || (event.type === 'flag' && event.flagId === id && !isGone(id)),
  };
}

const segment = (id: string): string => encodeURIComponent(id.toLowerCase());

/** The flag's record in each environment that holds it. */
export function useFlagRecords(flagId: string): UseQueryResult<Flag[]> {
  return useQuery(resource<Flag[]>(`flags/flag-id/${segment(flagId)}`, following(flagId)));
}

/** The same, straight from the server, for a decision that cached data could get wrong. It gives up early. */
export async function fetchFlagRecords(flagId: string): Promise<Flag[]> {
  const records = await request<Flag[]>(`flags/flag-id/${segment(flagId)}`, { timeout: 5000 });
  records.forEach(cacheRecord);
  return records;
}

/** A flag in all its environments, or with `id` its record in one. */
interface FlagScope {
  flagId: string;
  id?: string;
}

/** The flag with its request counts, refreshed every few seconds for as long as it exists. */
export function useFlagDetail({ flagId, id = flagId }: FlagScope, minutes?: number): UseQueryResult<FlagDetail> {
  const path = `flags/${segment(id)}`;
  return useQuery({
    ...resource<FlagDetail>(minutes ? `${path}?minutes=${minutes}` : path, following(flagId)),
    staleTime: 0,
    refetchInterval: ({ state }) => !isNotFound(state.error) && 3000,
  });
}

export function useFlagHistory({ flagId, id = flagId }: FlagScope): UseQueryResult<HistoryEntry[]> {
  return useQuery(resource<HistoryEntry[]>(`flags/${segment(id)}/history`, following(flagId)));
}

export function useFlagSearch(query: string): UseQueryResult<FlagSuggestion[]> {
  const text = encodeURIComponent(query);
  // A browser resolves "." and ".." in a path before it sends it.
  const path = /^\.{1,2}$/.test(query) ? `flags/search?q=${text}` : `flags/search/${text}`;
  return useQuery({
    ...resource<FlagSuggestion[]>(path),
    enabled: query !== '',
    staleTime: 0,
    placeholderData: keepPreviousData,
  });
}

type RecordChange = SaveFlag & Partial<Pick<Flag, 'enabled' | 'archived'>>;

const lastCalls = new Map<string, Promise<unknown>>();

/** Requests can overtake each other, so those for one record go in turn: the user's last click is the one that stays. */
function inTurn(id: string | null | undefined, call: () => Promise<Flag>): Promise<Flag> {
  if (!id) return call();
  const reply = lastCalls.get(id)?.then(call, call) ?? call();
  lastCalls.set(id, reply);
  return reply.finally(() => lastCalls.get(id) === reply && lastCalls.delete(id));
}

async function changeRecord(method: 'POST' | 'PUT', path: string, json: RecordChange): Promise<Flag> {
  const record = await inTurn(json.id, () => request<Flag>(path, { method, json }));
  cacheRecord(record);
  void announce({ type: 'flag', projectId: record.projectId, flagId: record.flagId });
  return record;
}

export function saveFlag(change: SaveFlag): Promise<Flag> {
  return changeRecord('POST', 'flags', change);
}

/** Both paths do the same; the side panel uses `flags`. */
export function switchFlag(
  { id, flagId, environmentId }: Flag,
  enabled: boolean,
  path: 'flags' | 'flags/enable' = 'flags/enable',
): Promise<Flag> {
  return changeRecord('PUT', path, { id, flagId, environmentId, enabled });
}

export function archiveFlag({ id, flagId, environmentId }: Flag, archived: boolean): Promise<Flag> {
  return changeRecord('PUT', 'flags/archive', { id, flagId, environmentId, archived });
}

export async function copyFlag({ projectId, flagId, environmentId }: Flag): Promise<CopyResult> {
  const result = await request<CopyResult>(`flags/${flagId}/copy`, {
    method: 'PUT',
    searchParams: { from: environmentId },
  });
  await announce({ type: 'flag', projectId, flagId });
  return result;
}

export async function deleteFlag(record: Flag, where: 'here' | 'everywhere'): Promise<void> {
  const { projectId, flagId, id } = record;
  const call = (): Promise<void> => request(`flags/${where === 'here' ? id : flagId}`, { method: 'DELETE' });
  // After a failure too: a teammate may have deleted it first.
  await withDeletion(record, where, call).finally(() => void announce({ type: 'flag', projectId, flagId }));
}
