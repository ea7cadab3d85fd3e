// Node 20 cannot run TypeScript, and webpack and jest load their settings with plain Node.
import { require } from 'tsx/cjs/api';

/** @param {string} path relative to this folder */
export const loadTypeScript = (path) => require(path, import.meta.url);
