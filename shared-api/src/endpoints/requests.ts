import { announce, request, type Following } from '@halyard/shared-api';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type {
  ApprovalNotice,
  ApprovedRequest,
  ApproveRequest,
  AskChange,
  ChangeRequest,
  ChangeRequestSummary,
  RequestFilter,
} from '../schemas';
import { changeProject } from './projects';
import { resource } from './resource';

/** Any change in a project can close a request or make it stale. */
function following(projectId?: string): Following {
  return { refetchOn: (event) => 'projectId' in event && event.projectId === (projectId ?? event.projectId) };
}

/** Newest first. */
export function useChangeRequests(filter: Partial<RequestFilter>): UseQueryResult<ChangeRequestSummary[]> {
  const given = Object.entries(filter).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  const path = `change-requests?${new URLSearchParams(given).toString()}`;
  return useQuery({
    ...resource<ChangeRequestSummary[]>(path, following(filter.projectId)),
    placeholderData: keepPreviousData,
  });
}

export function useChangeRequest(id: string): UseQueryResult<ChangeRequest> {
  return useQuery({
    ...resource<ChangeRequest>(`change-requests/${encodeURIComponent(id)}`, following()),
    staleTime: 0,
  });
}

function announceRequest({ projectId, flagId }: ChangeRequestSummary): Promise<void> {
  return announce(flagId ? { type: 'flag', projectId, flagId } : { type: 'project', projectId });
}

export async function requestChange(json: AskChange): Promise<ChangeRequest> {
  const made = await request<ChangeRequest>('change-requests', { method: 'POST', json });
  void announceRequest(made);
  return made;
}

export function decideRequest(
  asked: ChangeRequestSummary,
  decision: 'approve' | 'decline' | 'withdraw',
  json?: ApproveRequest,
): Promise<ApprovedRequest> {
  const call = request<ApprovedRequest>(`change-requests/${asked.changeRequestId}/${decision}`, {
    method: 'POST',
    json,
  });
  // After a failure too: it may have gone stale, or a teammate may have decided first.
  return call.finally(() => announceRequest(asked));
}

export function useApprovalNotices(): UseQueryResult<ApprovalNotice[]> {
  return useQuery(resource<ApprovalNotice[]>('approval-notices', { refetchOn: ({ type }) => type === 'project' }));
}

export async function dismissNotice(notice: ApprovalNotice): Promise<void> {
  await changeProject(request(`approval-notices/${notice.noticeId}`, { method: 'DELETE' }).then(() => notice));
}
