import { connectApi, queryClient } from '@halyard/shared-api';
import type { ConsoleConfig } from '@halyard/shared-api/schemas';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router-dom';
import { Areas } from './areas/areas';
import { loadRemoteArea } from './areas/load-remote-area';
import { shareAntd } from './areas/share-antd';
import { Console } from './console';
import { followChanges } from './live/follow-changes';

/** Does all that needs no signed-in user, and returns the function that shows the console once there is one. */
export function prepareConsole(config: ConsoleConfig): () => void {
  connectApi(config.apiUrl);
  shareAntd();
  const areas = new Areas(config.areas, loadRemoteArea);
  areas.prefetchPage(location.pathname);

  return () => {
    followChanges();
    createRoot(document.getElementById('root') ?? document.body).render(
      <QueryClientProvider client={queryClient}>
        <BrowserRouter>
          <Console config={config} areas={areas} />
        </BrowserRouter>
      </QueryClientProvider>,
    );
  };
}
