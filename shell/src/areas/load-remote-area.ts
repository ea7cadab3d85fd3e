import type { RunningArea } from '@halyard/shared-ui';
import type { Area } from '@halyard/shared-ui/contract';
import { loadRemote, registerRemotes } from '@module-federation/enhanced/runtime';

export async function loadRemoteArea({ name, url }: RunningArea): Promise<Area> {
  registerRemotes([{ name, entry: `${url}mf-manifest.json` }]);
  const exposed = await loadRemote<{ area?: Area }>(`${name}/area`);
  if (!exposed?.area) throw new Error('Its src/area.ts exports no "area".');
  return exposed.area;
}
