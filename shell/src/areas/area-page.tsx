import type { DeployedArea } from '@halyard/shared-api/schemas';
import type { LoadComponent } from '@halyard/shared-ui/contract';
import { Loading } from '@halyard/shared-ui/load-state';
import { createElement, use, type ReactNode } from 'react';
import { useLocation, useRoutes } from 'react-router-dom';
import { NotFoundPage } from '../pages/not-found-page';
import { AreaBoundary } from './area-boundary';
import { useAreas } from './areas-context';

function LoadedPage({ load }: { load: LoadComponent }): ReactNode {
  return createElement(use(useAreas().component(load)));
}

function AreaRoutes({ area }: { area: DeployedArea }): ReactNode {
  const { routes } = use(useAreas().code(area));
  const pages = Object.entries(routes).map(([path, load]) => ({ path, element: <LoadedPage load={load} /> }));
  return useRoutes([...pages, { path: '*', element: <NotFoundPage /> }]);
}

/** The page at the current address, from whichever area owns it. */
export function AreaPage(): ReactNode {
  const areas = useAreas();
  const { pathname } = useLocation();
  const area = areas.ownerOf(pathname);
  if (!area) return <NotFoundPage />;
  return (
    <AreaBoundary
      key={area.name}
      area={area}
      loading={<Loading />}
      resetKey={pathname}
      onRetry={() => areas.forgetFailures()}
    >
      <AreaRoutes area={area} />
    </AreaBoundary>
  );
}
