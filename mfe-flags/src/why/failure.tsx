import { reasonOf } from '@halyard/shared-ui/load-state';
import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';
import type { Explained } from './use-explanations';

export function Failure({ explained: { error, retry } }: { explained: Explained }): ReactNode {
  const action = (
    <Button size="small" onClick={retry}>
      Retry
    </Button>
  );
  return <Alert type="warning" showIcon title={`There is no answer. ${reasonOf(error)}`} action={action} />;
}
