import { loadTypeScript } from './load-typescript.js';

export const { areaBuild } = loadTypeScript('./src/webpack/area-build.ts');
export const { shellBuild } = loadTypeScript('./src/webpack/shell-build.ts');
