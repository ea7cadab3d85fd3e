import { createContext, use } from 'react';
import type { Areas } from './areas';

export const AreasContext = createContext<Areas | undefined>(undefined);

export function useAreas(): Areas {
  const areas = use(AreasContext);
  if (!areas) throw new Error('AreasContext is missing.');
  return areas;
}
