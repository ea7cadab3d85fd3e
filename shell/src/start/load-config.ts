import type { ConsoleConfig } from '@halyard/shared-api/schemas';

export async function loadConfig(): Promise<ConsoleConfig> {
  try {
    const response = await fetch('/console.json', { cache: 'no-cache', signal: AbortSignal.timeout(15_000) });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const config = (await response.json()) as Partial<ConsoleConfig>;
    if (!config.keycloak || !Array.isArray(config.areas)) throw new Error('it needs "keycloak" and "areas"');
    return config as ConsoleConfig;
  } catch (cause) {
    throw new Error(`/console.json could not be read: ${(cause as Error).message}.`, { cause });
  }
}
