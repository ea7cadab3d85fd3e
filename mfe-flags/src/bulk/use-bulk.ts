import { announce, ApiError, request } from '@halyard/shared-api';
import type { BulkChange, BulkItem, BulkResult, Promotion } from '@halyard/shared-api/schemas';
import { reasonOf } from '@halyard/shared-ui/load-state';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';

export type BulkCall = { path: 'promote'; body: Promotion } | { path: 'bulk'; body: BulkChange };

interface Bulk {
  preview: UseQueryResult<BulkResult>;
  /** Applies these of the previewed items, as they were previewed, and tells whether that worked. */
  apply: (items: BulkItem[]) => Promise<boolean>;
  isApplying: boolean;
  failure: string | undefined;
}

export function useBulk(projectId: string, call: BulkCall | undefined): Bulk {
  const address = `projects/${projectId}/${call?.path}`;
  const [isApplying, setApplying] = useState(false);
  const [failure, setFailure] = useState<{ of: string; reason: string }>();
  const asked = JSON.stringify(call);

  const preview = useQuery({
    queryKey: ['mfe-flags', 'bulk-preview', projectId, asked],
    queryFn: () => request<BulkResult>(`${address}?preview=true`, { method: 'POST', json: call?.body }),
    enabled: call !== undefined,
    gcTime: 0,
    // It follows no change, or a click could apply what was not there when the user read it.
    staleTime: 'static',
  });

  async function apply(items: BulkItem[]): Promise<boolean> {
    const chosen =
      call?.path === 'promote' ? { flagIds: items.map(({ flagId }) => flagId) } : { ids: items.map(({ id }) => id) };
    const versions = Object.fromEntries(items.flatMap((item) => Object.entries(item.versions)));
    setApplying(true);
    setFailure(undefined);
    try {
      await request(address, { method: 'POST', json: { ...call?.body, ...chosen, versions } });
      await announce({ type: 'project', projectId });
      return true;
    } catch (error) {
      if (error instanceof ApiError && error.status < 500) await preview.refetch();
      setFailure({ of: asked, reason: reasonOf(error) });
      return false;
    } finally {
      setApplying(false);
    }
  }
  return { preview, apply, isApplying, failure: failure && failure.of === asked ? failure.reason : undefined };
}
