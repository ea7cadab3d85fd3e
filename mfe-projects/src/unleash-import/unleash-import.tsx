import { lazy, Suspense, type ReactNode } from 'react';
import type { UnleashDialogProps } from './unleash-dialog';

const Dialog = lazy(async () => ({ default: (await import('./unleash-dialog')).UnleashDialog }));

/** The dialog, whose code loads when it is first opened. */
export function UnleashImport(props: UnleashDialogProps): ReactNode {
  return (
    <Suspense>
      <Dialog {...props} />
    </Suspense>
  );
}
