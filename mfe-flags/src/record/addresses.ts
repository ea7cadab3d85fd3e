import type { Flag } from '@halyard/shared-api/schemas';

/** The project page with this record's panel open. */
export function panelPath({ projectId, environmentId, flagId }: Flag): string {
  return `/projects/${projectId}/e/${environmentId}/f/${flagId}`;
}
