import { PassThrough, Writable } from 'node:stream';
import { setImmediate as tick } from 'node:timers/promises';
import { Listeners } from './listeners';

let environment, keys, listeners;

beforeEach(() => {
  jest.useFakeTimers({ doNotFake: ['setImmediate', 'clearImmediate', 'nextTick'] });
  environment = { edition: 0 };
  keys = new Map([['key', { environments: new Map([['staging', environment]]) }]]);
  listeners = new Listeners({ findProject: (apiKey) => keys.get(apiKey) });
});
afterEach(() => {
  listeners.close();
  jest.useRealTimers();
});

function listen(stream = new PassThrough({ encoding: 'utf8' })) {
  listeners.add('key', 'staging', stream);
  stream.read?.();
  return stream;
}

function change() {
  environment.edition++;
  listeners.changed();
}

test('a client that stops reading is dropped before it holds 5 kB, and the others go on', async () => {
  const stalled = listen(new Writable({ write: () => undefined }));
  const reading = listen();
  let held = 0;
  for (let round = 0; round < 500; round++) {
    change();
    await tick();
    held = Math.max(held, stalled.writableLength);
    expect(reading.read()).toContain('refetchEvaluation');
  }
  expect(stalled.destroyed).toBe(true);
  expect(held).toBeLessThan(5000);
});

test('changes that are made together give one notice', async () => {
  const stream = listen();
  change();
  change();
  await tick();
  expect(stream.read()).toBe('data: {"type":"refetchEvaluation"}\n\n');
});

test('an environment that was read anew gives a notice, whatever its edition', async () => {
  const stream = listen();
  keys.get('key').environments.set('staging', { ...environment });
  listeners.changed();
  await tick();
  expect(stream.read()).toContain('refetchEvaluation');
});

test('one timer keeps all streams alive, and ends those whose key has run out', () => {
  const streams = [listen(), listen()];
  const stalled = listen(new Writable({ write: () => undefined }));
  expect(jest.getTimerCount()).toBe(1);
  jest.advanceTimersByTime(15_000);
  expect(streams.map((stream) => stream.read())).toEqual([': heartbeat\n\n', ': heartbeat\n\n']);

  keys.clear();
  jest.advanceTimersByTime(15_000);
  expect(streams.map((stream) => stream.writableEnded)).toEqual([true, true]);
  expect(stalled.destroyed).toBe(true);
});
