import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ModuleFederationPlugin } from '@module-federation/enhanced/webpack';
import HtmlWebpackPlugin from 'html-webpack-plugin';
import webpack, { type WebpackPluginInstance } from 'webpack';
import { baseBuild, writeJson, type Build } from './base-build';
import { installedVersion, SINGLETONS } from './singletons';

/** The commit, or the day where there is no repository. */
function buildName(folder: string): string {
  try {
    return execFileSync('git', ['rev-parse', '--short', 'HEAD'], { cwd: folder, stdio: 'pipe' }).toString().trim();
  } catch {
    return new Date().toISOString().slice(0, 10);
  }
}

function copyFiles(from: string): WebpackPluginInstance {
  return {
    apply(compiler): void {
      compiler.hooks.thisCompilation.tap('copy-files', (compilation) => {
        compilation.contextDependencies.add(from);
        compilation.hooks.processAssets.tap('copy-files', () => {
          for (const name of readdirSync(from)) {
            compilation.emitAsset(name, new webpack.sources.RawSource(readFileSync(join(from, name))));
          }
        });
      });
    },
  };
}

/** Builds the shell in `folder` to `dist`. It knows no area: it finds them in `/console.json` at run time. */
export function shellBuild(folder: string): Build {
  return (_, { mode = 'production' }) => {
    const provided = SINGLETONS.map((request): [string, object] => {
      return [request, { singleton: true, version: installedVersion(request, folder), requiredVersion: false }];
    });
    const base = baseBuild(folder, mode, [
      new ModuleFederationPlugin({
        name: 'shell',
        shared: Object.fromEntries(provided),
        // The default strategy fetches every area at start.
        shareStrategy: 'loaded-first',
        experiments: { provideExternalRuntime: true, optimization: { target: 'web' } },
        manifest: false,
        dts: false,
        dev: false,
      }),
      new HtmlWebpackPlugin({ template: 'src/index.html' }),
      copyFiles(join(folder, 'public')),
      writeJson('build.json', () => ({ build: buildName(folder) })),
    ]);
    return { ...base, entry: './src/main.ts', output: { ...base.output, publicPath: '/', uniqueName: 'shell' } };
  };
}
