import { announce, request } from '@halyard/shared-api';
import { changeProject } from '@halyard/shared-api/projects';
import { resource } from '@halyard/shared-api/resource';
import type { Invite, InviteResult, JoinResult, Me, PendingInvitation } from '@halyard/shared-api/schemas';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';

export function useMe(): UseQueryResult<Me> {
  return useQuery({ ...resource<Me>('me'), staleTime: Infinity });
}

export function useInvitations(projectId: string): UseQueryResult<PendingInvitation[]> {
  return useQuery(
    resource<PendingInvitation[]>(`projects/${projectId}/invitations`, {
      refetchOn: (event) => event.type === 'project' && event.projectId === projectId,
    }),
  );
}

export async function sendInvite(json: Invite): Promise<InviteResult> {
  const result = await request<InviteResult>('projects/invite', { method: 'POST', json });
  void announce({ type: 'project', projectId: json.projectId });
  return result;
}

export async function revokeInvitation(projectId: string, invitationId: string): Promise<void> {
  await request(`projects/${projectId}/invitations/${invitationId}`, { method: 'DELETE' });
  await announce({ type: 'project', projectId });
}

export function joinProject(id: string): Promise<JoinResult> {
  return changeProject(request<JoinResult>(`projects/join/${encodeURIComponent(id)}`, { method: 'PUT' }));
}
