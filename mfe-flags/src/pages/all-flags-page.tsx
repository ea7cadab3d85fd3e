import { FlagList } from '@halyard/shared-ui/flag-list';
import { Page } from '@halyard/shared-ui/page';
import type { ReactNode } from 'react';

export function AllFlagsPage(): ReactNode {
  return (
    <Page title="Flags" subtitle="Every flag in your projects, with a card for each environment that holds it.">
      <FlagList />
    </Page>
  );
}
