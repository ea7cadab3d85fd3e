/// <reference types="webpack/module" />
import { registerShared } from '@module-federation/enhanced/runtime';
import { version } from 'antd';

const components = import.meta.webpackContext('antd/es', {
  regExp: /^\.\/[a-z-]+\/index\.js$/,
  recursive: true,
  mode: 'lazy',
});

/**
 * Offers areas every antd component, each downloaded at its first use. They all come from the shell's one copy,
 * so its theme and toasts reach them, and an area can start to use a component without a release of the shell.
 */
export function shareAntd(): void {
  for (const file of components.keys()) {
    const get = async (): Promise<() => unknown> => {
      const component: unknown = await components(file);
      return () => component;
    };
    registerShared({
      [`antd/es/${file.split('/')[1] ?? ''}`]: {
        version,
        get,
        shareConfig: { singleton: true, requiredVersion: false },
      },
    });
  }
}
