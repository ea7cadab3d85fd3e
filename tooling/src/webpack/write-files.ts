import webpack, { type Compilation, type WebpackPluginInstance } from 'webpack';

type Files = Record<string, string | Buffer>;

/** A plugin that adds files to the output, once the names of all the others are final. */
export function writeFiles(make: (compilation: Compilation) => Files): WebpackPluginInstance {
  const hook = { name: 'write-files', stage: webpack.Compilation.PROCESS_ASSETS_STAGE_REPORT };
  return {
    apply(compiler): void {
      compiler.hooks.thisCompilation.tap(hook.name, (compilation) => {
        compilation.hooks.processAssets.tap(hook, () => {
          for (const [name, content] of Object.entries(make(compilation))) {
            compilation.emitAsset(name, new webpack.sources.RawSource(content));
          }
        });
      });
    },
  };
}

export function json(content: unknown): string {
  return `${JSON.stringify(content, null, 2)}\n`;
}
