import { connectApi, queryClient } from '@halyard/shared-api';
import type { ConsoleConfig } from '@halyard/shared-api/schemas';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router-dom';
import { Areas } from './areas/areas';
import { AreasContext } from './areas/areas-context';
import { findBuild } from './areas/load-release';
import { reloadOnSave } from './areas/reload-on-save';
import { shareAntd } from './areas/share-antd';
import { Console } from './console';
import { followChanges } from './live/follow-changes';
import { loadConfig } from './start/load-config';

/** Does all that needs no signed-in user, and returns the function that shows the console once there is one. */
export function prepareConsole(config: ConsoleConfig): () => void {
  connectApi(config.apiUrl);
  shareAntd();
  const areas = new Areas(config.areas, { list: async () => (await loadConfig()).areas, findBuild });
  areas.prefetchPage(location.pathname);

  return () => {
    followChanges();
    reloadOnSave(areas);
    createRoot(document.getElementById('root') ?? document.body).render(
      <QueryClientProvider client={queryClient}>
        <BrowserRouter>
          <AreasContext value={areas}>
            <Console config={config} />
          </AreasContext>
        </BrowserRouter>
      </QueryClientProvider>,
    );
  };
}
