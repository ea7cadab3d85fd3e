import type { ReactNode } from 'react';
import type { SlotName, SlotProps } from './contract';
import { useHost } from './host';

/** Shows the part that another area provides under this name. If that fails, only this place is affected. */
export function Slot<Name extends SlotName>({ name, ...props }: { name: Name } & SlotProps[Name]): ReactNode {
  const { SlotContent } = useHost();
  return <SlotContent name={name} props={props} />;
}
