import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT, run, test } from './outside';

test('a new area installs, passes its checks and builds outside the checkout', async ({ outside }) => {
  await run(ROOT, 'npm', 'run', 'new-area', '--', 'reports', '--out', outside);
  await run(outside, 'npm', 'install');
  for (const script of ['test', 'typecheck', 'build']) await run(outside, 'npm', 'run', script);

  expect(JSON.parse(await readFile(join(outside, 'dist/area.json'), 'utf8'))).toMatchObject({
    name: 'mfe-reports',
    links: [{ label: 'Reports', path: '/reports' }],
  });
});
