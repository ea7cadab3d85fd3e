import { reasonOf } from '@halyard/shared-ui/load-state';
import type { UseQueryResult } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';
import { StaleNotice } from '../stale-notice';

export function LoadFailure({ query }: { query: UseQueryResult }): ReactNode {
  if (!query.isLoadingError) return <StaleNotice query={query} />;
  const retry = (
    <Button size="small" onClick={() => void query.refetch()}>
      Retry
    </Button>
  );
  return <Alert type="error" showIcon title={reasonOf(query.error)} action={retry} />;
}
