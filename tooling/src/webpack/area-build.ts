import { ModuleFederationPlugin } from '@module-federation/enhanced/webpack';
import { baseBuild, type Build } from './base-build';
import { containerName, describeArea } from './describe-area';
import { ANTD_COMPONENTS, installedVersion, SINGLETONS } from './singletons';
import { json, writeFiles } from './write-files';

function fromShell(request: string, folder: string): [string, object] {
  const major = Number.parseInt(installedVersion(request, folder));
  // Without strictVersion an area would run on a singleton of the wrong major version.
  return [request, { import: false, singleton: true, strictVersion: true, requiredVersion: `^${major}.0.0` }];
}

/** Builds the area in `folder` to `dist`: static files that work from any address. */
export function areaBuild(folder: string): Build {
  return (_, { mode = 'production' }) => {
    const name = containerName(folder);
    const watching = mode === 'development' || undefined;
    const base = baseBuild(folder, mode, [
      new ModuleFederationPlugin({
        name,
        filename: 'assets/entry.[contenthash:10].js',
        exposes: { './area': './src/area.ts' },
        shared: Object.fromEntries([...SINGLETONS, ANTD_COMPONENTS].map((request) => fromShell(request, folder))),
        shareStrategy: 'loaded-first',
        experiments: { externalRuntime: true, optimization: { target: 'web', disableSnapshot: true } },
        dts: false,
        dev: false,
      }),
      writeFiles(() => ({ 'area.json': json({ ...describeArea(folder), watching }) })),
    ]);
    return { ...base, entry: {}, output: { ...base.output, publicPath: 'auto', uniqueName: name } };
  };
}
