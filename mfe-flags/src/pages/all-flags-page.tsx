import { FlagListPage } from '@halyard/shared-ui/flag-list';
import type { ReactNode } from 'react';

export function AllFlagsPage(): ReactNode {
  return <FlagListPage title="Flags" subtitle="Every flag in your projects, in each environment that holds it." />;
}
