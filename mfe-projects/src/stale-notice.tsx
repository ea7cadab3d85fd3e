import { reasonOf } from '@halyard/shared-ui/load-state';
import type { UseQueryResult } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';

/** Says that a refresh failed, while the page goes on showing what it has. */
export function StaleNotice({ query }: { query: UseQueryResult }): ReactNode {
  if (!query.isRefetchError) return null;
  const retry = (
    <Button size="small" loading={query.isFetching} onClick={() => void query.refetch()}>
      Retry
    </Button>
  );
  return (
    <Alert type="warning" showIcon title={`This page may be out of date. ${reasonOf(query.error)}`} action={retry} />
  );
}
