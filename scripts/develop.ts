import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildStale, consoleFolders } from './build-stale';
import { ROOT, runInPackages, runTool } from './run-tool';

async function serveOnceBuilt(folders: string[]): Promise<void> {
  while (!folders.every((folder) => existsSync(join(ROOT, folder, 'dist/assets')))) await sleep(200);
  process.env.HALYARD_DEV_AREAS = folders.filter((folder) => folder !== 'shell').join(',');
  await runTool('tsx', ['watch', '--clear-screen=false', 'server/src/main.ts']);
}

/** Rebuilds these folders, or else the whole console, on each save, and restarts the server when its source changes. */
export async function develop(chosen: string[]): Promise<void> {
  const watched = chosen.length > 0 ? chosen : consoleFolders();
  await buildStale(consoleFolders().filter((folder) => !watched.includes(folder)));
  for (const folder of watched) rmSync(join(ROOT, folder, 'dist'), { recursive: true, force: true });
  console.log(`Watching ${watched.join(', ')}.`);
  await Promise.all([runInPackages('watch', watched, watched.length), serveOnceBuilt(watched)]);
}
