const TIMEOUT_MS = 8000;

/** A static JSON file, revalidated whatever its host says of caching. */
export async function fetchJson<Content>(url: string): Promise<Content> {
  try {
    const response = await fetch(url, { cache: 'no-cache', signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(`its host answered ${response.status}`);
    return (await response.json()) as Content;
  } catch (cause) {
    throw new Error(`${url} could not be read: ${(cause as Error).message}.`, { cause });
  }
}
