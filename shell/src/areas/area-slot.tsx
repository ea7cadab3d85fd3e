import type { DeployedArea } from '@halyard/shared-api/schemas';
import type { LoadComponent } from '@halyard/shared-ui/contract';
import { Loading } from '@halyard/shared-ui/load-state';
import { Alert } from 'antd';
import { createElement, use, type ReactNode } from 'react';
import { AreaBoundary } from './area-boundary';
import { useAreas } from './areas-context';

interface SlotRequest {
  name: string;
  props: object;
}

function LoadedSlot({ area, name, props }: SlotRequest & { area: DeployedArea }): ReactNode {
  const areas = useAreas();
  const { provides = {} } = use(areas.code(area));
  const load = (provides as Partial<Record<string, LoadComponent>>)[name];
  if (!load) throw new Error(`${area.name} does not provide the slot "${name}".`);
  return createElement(use(areas.component(load)), props);
}

/** A slot's content, from whichever area provides it. */
export function AreaSlot({ name, props }: SlotRequest): ReactNode {
  const areas = useAreas();
  const area = areas.providerOf(name);
  if (!area) return <Alert type="warning" showIcon title={`No area of this console provides "${name}".`} />;
  return (
    <AreaBoundary area={area} loading={<Loading fullHeight={false} />} onRetry={() => areas.forgetFailures()}>
      <LoadedSlot area={area} name={name} props={props} />
    </AreaBoundary>
  );
}
