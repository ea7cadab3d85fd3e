import { queryClient, request } from '@halyard/shared-api';
import { resource } from '@halyard/shared-api/resource';
import type { CreatedToken, CreateToken, Token } from '@halyard/shared-api/schemas';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';

const tokens = resource<Token[]>('tokens');
const refresh = (): Promise<void> => queryClient.invalidateQueries({ queryKey: tokens.queryKey });

export function useTokens(): UseQueryResult<Token[]> {
  return useQuery(tokens);
}

export async function createToken(json: CreateToken): Promise<CreatedToken> {
  const created = await request<CreatedToken>('tokens', { method: 'POST', json });
  void refresh();
  return created;
}

export async function revokeToken(tokenId: string): Promise<void> {
  await request(`tokens/${tokenId}`, { method: 'DELETE' }).finally(refresh);
}
