import type { LoadComponent } from '@halyard/shared-ui/contract';
import { Loading } from '@halyard/shared-ui/load-state';
import { Alert } from 'antd';
import { createElement, use, type ReactNode } from 'react';
import { AreaBoundary } from './area-boundary';
import type { AreaRun } from './area-run';
import { useAreas } from './areas-context';

interface SlotRequest {
  name: string;
  props: object;
}

function LoadedSlot({ starting, name, props }: SlotRequest & { starting: Promise<AreaRun> }): ReactNode {
  const run = use(starting);
  const load = (run.area.provides as Partial<Record<string, LoadComponent>> | undefined)?.[name];
  if (!load) throw new Error(`${run.release.name} does not provide the slot "${name}".`);
  return createElement(use(run.component(load)), props);
}

/** A slot's content, from whichever area provides it. */
export function AreaSlot({ name, props }: SlotRequest): ReactNode {
  const loader = useAreas().providerOf(name);
  if (!loader) return <Alert type="warning" showIcon title={`No area of this console provides "${name}".`} />;
  const run = loader.run();
  return (
    <AreaBoundary loader={loader} run={run} loading={<Loading fullHeight={false} />}>
      <LoadedSlot starting={run} name={name} props={props} />
    </AreaBoundary>
  );
}
