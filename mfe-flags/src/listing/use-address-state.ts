import { useState } from 'react';
import { NavigationType, useLocation, useNavigationType, useSearchParams } from 'react-router-dom';

/** A page's state that lives in its address, so that a link shows a teammate the same. Empty parameters are left out. */
export function useAddressState<State>(
  read: (params: URLSearchParams) => State,
  write: (state: State) => [name: string, text: string][],
): [State, (change: Partial<State>) => void] {
  const { search: query } = useLocation();
  const [params, setParams] = useSearchParams();
  // The router renders a new address later than a key press needs its letter, so the fields keep their own text.
  const isOwnChange = useNavigationType() === NavigationType.Replace;
  const [known, setKnown] = useState(() => ({ state: read(params), query }));
  if (known.query !== query) setKnown({ state: isOwnChange ? known.state : read(params), query });

  function change(fields: Partial<State>): void {
    const state = { ...known.state, ...fields };
    setKnown({ state, query });
    setParams(new URLSearchParams(write(state).filter(([, text]) => text !== '')), { replace: true });
  }
  return [known.state, change];
}
