import { Page } from '@halyard/shared-ui/page';
import { StatusList } from '@halyard/shared-ui/system-status';
import { Card } from 'antd';
import type { ReactNode } from 'react';

export function AboutPage(): ReactNode {
  return (
    <Page title="About">
      <Card title="System status">
        <StatusList />
      </Card>
    </Page>
  );
}
