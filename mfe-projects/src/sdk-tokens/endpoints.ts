import { queryClient, request } from '@halyard/shared-api';
import { resource } from '@halyard/shared-api/resource';
import type { CreateEnvironmentToken, EnvironmentToken, NewEnvironmentToken } from '@halyard/shared-api/schemas';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';

const pathOf = (environmentId: string): string => `environments/${environmentId}/tokens`;
const refresh = (environmentId: string): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: resource(pathOf(environmentId)).queryKey });

export function useSdkTokens(environmentId: string): UseQueryResult<EnvironmentToken[]> {
  // No event tells of a teammate's token, so each opening asks again.
  return useQuery({ ...resource<EnvironmentToken[]>(pathOf(environmentId)), staleTime: 0 });
}

export async function createSdkToken(
  environmentId: string,
  json: CreateEnvironmentToken,
): Promise<NewEnvironmentToken> {
  const created = await request<NewEnvironmentToken>(pathOf(environmentId), { method: 'POST', json });
  void refresh(environmentId);
  return created;
}

export async function revokeSdkToken(environmentId: string, tokenId: string): Promise<void> {
  await request(`${pathOf(environmentId)}/${tokenId}`, { method: 'DELETE' }).finally(() => refresh(environmentId));
}
