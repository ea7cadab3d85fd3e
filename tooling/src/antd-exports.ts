import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** Each of antd's exports with the folder that holds it: `DatePicker` is in `date-picker`. */
export function antdExports(): Map<string, string> {
  const index = readFileSync(createRequire(import.meta.url).resolve('antd/es/index.js'), 'utf8');
  const lines = index.matchAll(/export \{ default as (\w+) \} from '\.\/([\w-]+)'/g);
  return new Map(Array.from(lines, ([, name = '', folder = '']) => [name, folder]));
}
