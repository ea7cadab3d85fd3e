import { queryClient, request } from '@halyard/shared-api';
import { resource } from '@halyard/shared-api/resource';
import type { CreateWebhook, Delivery, EditWebhook, Webhook, WebhookWithSecret } from '@halyard/shared-api/schemas';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';

/** No event tells of an attempt, so a visible page asks again. */
const LIVE = { staleTime: 0, refetchInterval: 2500 };

export function useWebhooks(projectId: string): UseQueryResult<Webhook[]> {
  const list = resource<Webhook[]>(`projects/${projectId}/webhooks`, {
    refetchOn: (event) => event.type === 'project' && event.projectId === projectId,
  });
  return useQuery({ ...list, ...LIVE });
}

export function useDeliveries(webhookId: string, search: Record<string, string>): UseQueryResult<Delivery[]> {
  const path = `webhooks/${webhookId}/deliveries?${new URLSearchParams(search).toString()}`;
  return useQuery({ ...resource<Delivery[]>(path), ...LIVE, placeholderData: keepPreviousData });
}

function refresh(paths: RegExp): void {
  void queryClient.invalidateQueries({ predicate: ({ queryKey }) => paths.test(String(queryKey[1])) });
}

function change<Reply>(path: string, json?: object): Promise<Reply> {
  return request<Reply>(path, { method: 'POST', json }).finally(() => refresh(/webhooks/));
}

export async function deleteWebhook(id: string): Promise<void> {
  // Only the list: the log is gone.
  await request(`webhooks/${id}`, { method: 'DELETE' }).finally(() => refresh(/webhooks$/));
}

export const createWebhook = (projectId: string, webhook: CreateWebhook): Promise<WebhookWithSecret> =>
  change(`projects/${projectId}/webhooks`, webhook);
export const editWebhook = (id: string, fields: EditWebhook): Promise<Webhook> => change(`webhooks/${id}`, fields);
export const rotateSecret = (id: string): Promise<WebhookWithSecret> => change(`webhooks/${id}/secret`);
export const sendTest = (id: string): Promise<void> => change(`webhooks/${id}/test`);
export const discardWaiting = (id: string): Promise<void> => change(`webhooks/${id}/discard`);
export const redeliver = (id: string, deliveryId: string): Promise<void> =>
  change(`webhooks/${id}/deliveries/${deliveryId}/redeliver`);
