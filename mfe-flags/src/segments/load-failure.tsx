import { reasonOf } from '@halyard/shared-ui/load-state';
import type { UseQueryResult } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';

type Failing = Pick<UseQueryResult, 'error' | 'isFetching'> & { refetch: () => unknown };

/** Shows only while the query has failed. */
export function LoadFailure({ subject, query }: { subject: string; query: Failing }): ReactNode {
  if (!query.error) return null;
  const retry = (
    <Button size="small" loading={query.isFetching} onClick={() => void query.refetch()}>
      Retry
    </Button>
  );
  return <Alert type="error" title={`Unable to load ${subject}. ${reasonOf(query.error)}`} action={retry} />;
}
