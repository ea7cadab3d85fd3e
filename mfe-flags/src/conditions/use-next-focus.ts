import { useEffect, useRef, type RefObject } from 'react';

/** Returns a ref for a container, and a function that focuses the first of these selectors in it after the next render. */
export function useNextFocus<Box extends HTMLElement>(): [RefObject<Box | null>, (...selectors: string[]) => void] {
  const box = useRef<Box>(null);
  const wanted = useRef<string[]>([]);
  useEffect(() => {
    const found = wanted.current.map((selector) => box.current?.querySelector<HTMLElement>(selector));
    wanted.current = [];
    found.find(Boolean)?.focus();
  });
  return [
    box,
    (...selectors) => {
      wanted.current = selectors;
    },
  ];
}
