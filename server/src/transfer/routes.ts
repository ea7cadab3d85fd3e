import type { Deps } from '../deps';
import type { Api } from '../http/server';

export function transferRoutes(_api: Api, _deps: Deps): void {
  return;
}
