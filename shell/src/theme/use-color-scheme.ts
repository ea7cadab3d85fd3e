import { useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { applyColorScheme, storedPreference, storePreference, type Preference } from './color-scheme';

export const usePreference = create<Preference>(storedPreference);

export function setPreference(preference: Preference): void {
  storePreference(preference);
  applyColorScheme(preference);
  usePreference.setState(preference);
}

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function followSystem(onChange: () => void): () => void {
  systemIsDark.addEventListener('change', onChange);
  return () => systemIsDark.removeEventListener('change', onChange);
}

export function useColorScheme(): 'light' | 'dark' {
  const preference = usePreference();
  const system = useSyncExternalStore(followSystem, () => (systemIsDark.matches ? 'dark' : 'light'));
  return preference === 'system' ? system : preference;
}
