import type { ConsoleConfig } from '@halyard/shared-api/schemas';
import { HostContext, type Host } from '@halyard/shared-ui';
import { useEffect, useMemo, type ReactNode } from 'react';
import { Route, Routes } from 'react-router-dom';
import { AreaPage } from './areas/area-page';
import { AreaSlot } from './areas/area-slot';
import type { Areas } from './areas/areas';
import { AreasContext } from './areas/areas-context';
import { Frame } from './frame/frame';
import { SettingsPage } from './pages/settings-page';
import { Theme } from './theme/theme';
import { useColorScheme } from './theme/use-color-scheme';

const PREFETCH_AFTER_MS = 4000;

export function Console({ config, areas }: { config: ConsoleConfig; areas: Areas }): ReactNode {
  const colorScheme = useColorScheme();
  const host = useMemo((): Host => {
    const { version, build, supportContact, sla, trial } = config;
    const apiUrl = new URL(config.publicApiUrl ?? config.apiUrl ?? '/api', location.origin);
    const publicApiUrl = apiUrl.href.replace(/\/$/, '');
    return {
      deployment: { version, build, supportContact, sla, trial, publicApiUrl, colorScheme, areas: areas.running },
      SlotContent: AreaSlot,
    };
  }, [config, areas, colorScheme]);

  useEffect(() => {
    const timer = setTimeout(() => areas.prefetchAll(), PREFETCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [areas]);

  return (
    <Theme colorScheme={colorScheme}>
      <AreasContext value={areas}>
        <HostContext value={host}>
          <Frame links={areas.links}>
            <Routes>
              <Route path="/settings" element={<SettingsPage />} />
              <Route path="*" element={<AreaPage />} />
            </Routes>
          </Frame>
        </HostContext>
      </AreasContext>
    </Theme>
  );
}
