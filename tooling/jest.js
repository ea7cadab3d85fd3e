import { loadTypeScript } from './load-typescript.js';

export const { browserTests, nodeTests } = loadTypeScript('./src/jest/preset.ts');
