import { createContext, use, useSyncExternalStore } from 'react';
import type { Areas } from './areas';

export const AreasContext = createContext<Areas | undefined>(undefined);

/** Renders the component again whenever an area starts or is replaced. */
export function useAreas(): Areas {
  const areas = use(AreasContext);
  if (!areas) throw new Error('AreasContext is missing.');
  useSyncExternalStore(areas.subscribe, areas.getRevision);
  return areas;
}
