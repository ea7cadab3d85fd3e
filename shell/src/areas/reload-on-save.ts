import { reloadIfReplaced } from '../start/reload-if-replaced';
import type { AreaLoader } from './area-loader';
import type { Areas } from './areas';
import { findBuild } from './load-release';

const POLL_MS = 700;

function watch(loader: AreaLoader): void {
  let seen: string | undefined;
  const check = async (): Promise<void> => {
    const { entry } = await findBuild(loader.release);
    if (seen && entry !== seen) await loader.retry();
    seen = entry;
  };
  // A check fails while a build is being written or the server restarts; the next one will do.
  setInterval(() => void check().catch(() => undefined), POLL_MS);
}

/**
 * Development builds only. A rebuilt area is swapped in the open page, which keeps its address, session and data;
 * a rebuilt shell reloads it. Polling the files needs no second port and works inside the production shell.
 */
export function reloadOnSave(areas: Areas): void {
  areas.all.filter(({ release }) => release.watching).forEach(watch);
  if (process.env.NODE_ENV === 'development') setInterval(() => void reloadIfReplaced(), POLL_MS);
}
