import { useSearchParams } from 'react-router-dom';

export const MINUTE_OPTIONS = [5, 10, 15, 30, 45, 60, 90];
const DEFAULT_MINUTES = 15;

export interface View {
  minutes: number;
  /** Empty for all environments. */
  environment: string;
  choose: (name: 'minutes' | 'environment', value: string | number) => void;
}

/** What the viewer is looking at. It lives in the address, so a link to the page shows the same. */
export function useView(): View {
  const [params, setParams] = useSearchParams();
  return {
    minutes: MINUTE_OPTIONS.find((option) => option === Number(params.get('minutes'))) ?? DEFAULT_MINUTES,
    environment: params.get('environment')?.toLowerCase() ?? '',
    choose(name, value) {
      const next = new URLSearchParams(params);
      if (value) next.set(name, String(value));
      else next.delete(name);
      setParams(next, { replace: true });
    },
  };
}
