import { Page } from '@halyard/shared-ui/page';
import type { ReactNode } from 'react';

export function SettingsPage(): ReactNode {
  return <Page title="Settings" subtitle="Settings coming soon" />;
}
