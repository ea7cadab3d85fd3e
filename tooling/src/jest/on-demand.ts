import { jest } from '@jest/globals';

/** Stands in for a library's index and loads each real export at first use: the whole index costs seconds per test file. */
export function onDemand(pathOf: (name: string) => string): object {
  return new Proxy(
    {},
    {
      get: (_, name: string) => name === '__esModule' || jest.requireActual<{ default: unknown }>(pathOf(name)).default,
    },
  );
}
