import { useState } from 'react';
import { PROGRAMS, type Program } from './programs';

const STORAGE_KEY = 'halyard.usage';

function storedName(): string | null {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    // Storage can be blocked.
    return null;
  }
}

/** The program that this browser showed last, and a function that chooses another by its name. */
export function useChosenProgram(): [Program, (name: string) => void] {
  const [chosen, setChosen] = useState(storedName);
  function choose(name: string): void {
    setChosen(name);
    try {
      localStorage.setItem(STORAGE_KEY, name);
    } catch {
      // The choice then lasts while the panel is open.
    }
  }
  return [PROGRAMS.find(({ name }) => name === chosen) ?? PROGRAMS[0], choose];
}
