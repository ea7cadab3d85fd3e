import type { ConsoleConfig } from '@halyard/shared-api/schemas';
import { createContext, use, type ComponentType } from 'react';

export interface RunningArea {
  name: string;
  version: string;
  /** The absolute address of its folder, ending in a slash. */
  url: string;
}

/** What an area may know about the installation that it runs in. */
export interface Deployment extends Pick<ConsoleConfig, 'version' | 'build' | 'supportContact' | 'sla' | 'trial'> {
  /** The absolute API address that applications use, with no slash at its end. */
  publicApiUrl: string;
  colorScheme: 'light' | 'dark';
  areas: RunningArea[];
}

/** What the shell provides to every area. */
export interface Host {
  deployment: Deployment;
  SlotContent: ComponentType<{ name: string; props: object }>;
}

export const HostContext = createContext<Host | undefined>(undefined);

export function useHost(): Host {
  const host = use(HostContext);
  if (!host) throw new Error('An area must be rendered inside the shell, or by renderArea in a test.');
  return host;
}

export function useDeployment(): Deployment {
  return useHost().deployment;
}
