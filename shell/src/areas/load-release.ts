import type { ServedArea } from '@halyard/shared-api/schemas';
import type { Area } from '@halyard/shared-ui/contract';
import { loadRemote, registerRemotes } from '@module-federation/enhanced/runtime';
import { fetchJson } from '../start/fetch-json';

interface Manifest {
  metaData: { globalName: string; remoteEntry: { name: string } };
}

/** One build of an area. The address of its entry is unique to its content. */
export interface Build {
  entry: string;
  /** Each call starts the area afresh, so nothing that failed in an earlier start is remembered. */
  start: () => Promise<Area>;
}

const globals = window as unknown as Record<string, unknown>;
const lastEntries = new Map<string, string>();
let starts = 0;

/** A build leaves its container and its chunks in two globals, where the next start would find them. */
function clearGlobals({ globalName, remoteEntry }: Manifest['metaData']): void {
  globals[globalName] = undefined;
  if (lastEntries.get(globalName) !== remoteEntry.name) globals[`webpackChunk${globalName}`] = undefined;
  lastEntries.set(globalName, remoteEntry.name);
}

/** Finds the build that a release's address holds right now. */
export async function findBuild({ name, url }: ServedArea): Promise<Build> {
  // Read here rather than by the federation runtime, which would keep it for good and wait for it for ever.
  const { metaData } = await fetchJson<Manifest>(`${url}mf-manifest.json`);
  const entry = url + metaData.remoteEntry.name;

  async function start(): Promise<Area> {
    const remote = `${name}-${++starts}`;
    clearGlobals(metaData);
    registerRemotes([{ name: remote, entry, entryGlobalName: metaData.globalName }]);
    const exposed = await loadRemote<{ area?: Area }>(`${remote}/area`);
    if (!exposed?.area) throw new Error('Its src/area.ts exports no "area".');
    return exposed.area;
  }
  return { entry, start };
}
