import { useState } from 'react';
import { NavigationType, useLocation, useNavigationType, useSearchParams } from 'react-router-dom';

/** The filter's text, kept in the address too. The router updates too late to feed a text box by itself. */
export function useUrlFilter(): [string, (text: string) => void] {
  const [params, setParams] = useSearchParams();
  const { key } = useLocation();
  const isOurOwnUpdate = useNavigationType() === NavigationType.Replace;
  const inAddress = params.get('name') ?? '';
  const [typed, setTyped] = useState({ text: inAddress, key });
  if (typed.key !== key) setTyped({ text: isOurOwnUpdate ? typed.text : inAddress, key });

  function setFilter(text: string): void {
    setTyped({ text, key });
    setParams(text ? { name: text } : {}, { replace: true });
  }
  return [typed.text, setFilter];
}
