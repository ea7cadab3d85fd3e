import type { AreaDescription, ConsoleConfig, DeployedArea, ServedArea } from '@halyard/shared-api/schemas';
import { fetchJson } from './fetch-json';

const NOTHING = { version: 'unknown', routes: [], links: [], slots: { provides: [], uses: [] } };

/** Makes the address absolute. A console.json written by hand may leave out what the area's own area.json says. */
async function complete<Release extends ServedArea>(listed: Release): Promise<Release> {
  const url = new URL(listed.url.replace(/\/?$/, '/'), location.origin).href;
  if ((listed as Partial<ServedArea>).routes) return { ...listed, url };
  const description = await fetchJson<AreaDescription>(`${url}area.json`).catch((error: unknown) => {
    console.warn(error);
    return NOTHING;
  });
  return { ...description, ...listed, url };
}

async function completeArea(listed: DeployedArea): Promise<DeployedArea> {
  const [area, previous, canary] = await Promise.all([
    complete(listed),
    listed.previous && complete({ ...listed.previous, name: listed.name }),
    listed.canary && complete({ ...listed.canary, name: listed.name }),
  ]);
  return { ...area, previous, canary };
}

export async function loadConfig(): Promise<ConsoleConfig> {
  const config = await fetchJson<Partial<ConsoleConfig>>('/console.json');
  if (!config.keycloak || !Array.isArray(config.areas)) throw new Error('/console.json needs "keycloak" and "areas".');
  return { ...(config as ConsoleConfig), areas: await Promise.all(config.areas.map(completeArea)) };
}
