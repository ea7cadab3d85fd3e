import { NotFound } from '@halyard/shared-ui/load-state';
import type { ReactNode } from 'react';

export function NotFoundPage(): ReactNode {
  return <NotFound subject="Page">There is nothing at this address.</NotFound>;
}
