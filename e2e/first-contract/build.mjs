// Builds the area into the folder named by the first argument, as the preset of contract 1.0.0 did.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ModuleFederationPlugin } from '@module-federation/enhanced/webpack';
import webpack from 'webpack';

const MAJORS = {
  react: 19,
  'react/jsx-runtime': 19,
  'react-dom': 19,
  'react-dom/client': 19,
  'react-router-dom': 7,
  '@tanstack/react-query': 5,
  '@halyard/shared-auth': 1,
  '@halyard/shared-api': 1,
  '@halyard/shared-ui': 1,
  'antd/es/': 6,
};

const path = process.argv[2];
const shared = Object.entries(MAJORS).map(([request, major]) => [
  request,
  { import: false, singleton: true, strictVersion: true, requiredVersion: `^${major}.0.0` },
]);
const stats = await promisify(webpack)({
  mode: 'production',
  context: import.meta.dirname,
  entry: {},
  output: { path, publicPath: 'auto', uniqueName: 'first_contract' },
  optimization: { minimize: false },
  infrastructureLogging: { level: 'error' },
  plugins: [
    new ModuleFederationPlugin({
      name: 'first_contract',
      filename: 'entry.js',
      exposes: { './area': './area.js' },
      shared: Object.fromEntries(shared),
      shareStrategy: 'loaded-first',
      experiments: { externalRuntime: true, optimization: { target: 'web', disableSnapshot: true } },
      dts: false,
      dev: false,
    }),
  ],
});
if (stats.hasErrors()) throw new Error(stats.toString('errors-only'));
copyFileSync(join(import.meta.dirname, 'area.json'), join(path, 'area.json'));
