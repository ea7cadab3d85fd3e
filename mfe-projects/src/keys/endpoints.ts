import { announce, request } from '@halyard/shared-api';
import type { RotateApiKey, RotatedApiKey } from '@halyard/shared-api/schemas';

export async function rotateKey(projectId: string, json: RotateApiKey): Promise<RotatedApiKey> {
  const rotated = await request<RotatedApiKey>(`projects/${projectId}/api-key`, { method: 'POST', json });
  await announce({ type: 'project', projectId });
  return rotated;
}

export async function endGracePeriod(projectId: string): Promise<void> {
  await request(`projects/${projectId}/api-key/previous`, { method: 'DELETE' });
  await announce({ type: 'project', projectId });
}
