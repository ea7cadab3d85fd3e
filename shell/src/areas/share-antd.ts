/// <reference types="webpack/module" />
import { getInstance, registerShared } from '@module-federation/enhanced/runtime';
import { version } from 'antd';
import { reloadIfReplaced } from '../start/reload-if-replaced';

const components = import.meta.webpackContext('antd/es', {
  regExp: /^\.\/[a-z-]+\/index\.js$/,
  recursive: true,
  mode: 'lazy',
});

async function load(file: string, name: string): Promise<() => unknown> {
  try {
    const component: unknown = await components(file);
    return () => component;
  } catch (error) {
    // The runtime would hand this failure to every later request, and Retry could never work.
    delete getInstance()?.shareScopeMap.default?.[name]?.[version]?.loading;
    await reloadIfReplaced();
    throw error;
  }
}

/**
 * Offers areas every antd component, each downloaded at its first use. They all come from the shell's one copy,
 * so its theme and toasts reach them, and an area can start to use a component without a release of the shell.
 */
export function shareAntd(): void {
  for (const file of components.keys()) {
    const name = `antd/es/${file.split('/')[1] ?? ''}`;
    const shareConfig = { singleton: true, requiredVersion: false } as const;
    registerShared({ [name]: { version, get: () => load(file, name), shareConfig } });
  }
}
