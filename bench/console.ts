// How much slower a big account makes the console: `npm run bench:console`. docs/performance.md has the method.
import { chromium, type Browser, type Page } from '@playwright/test';
import { apiFor, type Api } from '../e2e/support/api';
import { chromiumOptions } from '../e2e/support/chromium';
import { seedEnvironment, seedFlag, seedProject } from '../e2e/support/seed';
import { startServer } from '../e2e/support/server';
import { signIn } from '../e2e/support/sign-in';
import { describeMachine, median } from './figures';

const ROUNDS = 9;
const ENVIRONMENTS = 5;

interface Screen {
  name: string;
  path: (projectId: string) => string;
  /** The page is usable once it has drawn this many of these. */
  ready: [selector: string, count: number];
  filter: string;
}

const SCREENS: Screen[] = [
  {
    name: 'Project page',
    path: (projectId) => `/projects/${projectId}`,
    ready: ['[role=switch]', ENVIRONMENTS * 10],
    filter: 'input[aria-label="Filter by Name"]',
  },
  { name: '/flags', path: () => '/flags', ready: ['article', 10], filter: 'input[aria-label="Filter by Name"]' },
];

async function seedAccount(api: Api, projects: number, flags: number): Promise<string> {
  for (let n = 1; n < projects; n++) {
    await seedFlag(api, await seedEnvironment(api, await seedProject(api, `Project ${n}`)));
  }
  const project = await seedProject(api, 'Measured');
  const first = await seedEnvironment(api, project, { name: 'Environment 0' });
  for (let n = 1; n < ENVIRONMENTS; n++) await seedEnvironment(api, project, { name: `Environment ${n}` });
  for (let n = 0; n < flags; n++) {
    const { flagId } = await seedFlag(api, first, { name: `Flag ${n}`, percentage: n % 101 });
    await api.put(`/flags/${flagId}/copy`);
  }
  return project.projectId;
}

interface Load {
  usable: number;
  /** From sending the request for the data to its last byte, so the server's own time is in it. */
  data: number;
  /** From the data's first byte to its last. */
  transfer: number;
  slowestKey: number;
}

async function load(page: Page, screen: Screen, projectId: string): Promise<Load> {
  await page.goto(screen.path(projectId), { waitUntil: 'commit' });
  const drawn = await page.waitForFunction(
    ([selector, count]) => document.querySelectorAll(selector).length >= count && performance.now(),
    screen.ready,
  );
  const usable = (await drawn.jsonValue()) || NaN;
  const { data, transfer } = await page.evaluate(() => {
    const entries = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
    const call = entries.find(({ name }) => name.includes('/api/projects/'));
    return { data: call?.duration ?? NaN, transfer: call ? call.responseEnd - call.responseStart : NaN };
  });

  await page.locator(screen.filter).first().focus();
  const keys = await page.evaluateHandle(() => {
    const durations = [16];
    const observer = new PerformanceObserver((list) => durations.push(...list.getEntries().map((e) => e.duration)));
    observer.observe({ type: 'event', durationThreshold: 16 } as PerformanceObserverInit);
    return durations;
  });
  await page.keyboard.type('Flag 19', { delay: 100 });
  await page.waitForTimeout(200);
  return { usable, data, transfer, slowestKey: Math.max(...(await keys.jsonValue())) };
}

async function openAccount(browser: Browser, url: string, email: string, size: [number, number]): Promise<Account> {
  const projectId = await seedAccount(apiFor(url, email), ...size);
  const page = await browser.newPage({ baseURL: url, viewport: { width: 1440, height: 900 } });
  await signIn(page, '/settings', email);
  return { page, projectId };
}

interface Account {
  page: Page;
  projectId: string;
}

async function compare(screen: Screen, small: Account, big: Account): Promise<Record<string, string | number>> {
  const loads = { small: [] as Load[], big: [] as Load[] };
  // In turns, so that a noisy moment weighs on both; the first round only fills the browser's cache.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [size, { page, projectId }] of [['small', small] as const, ['big', big] as const]) {
      const measured = await load(page, screen, projectId);
      if (round > 0) loads[size].push(measured);
      await page.goto('about:blank');
    }
  }
  const of = (size: 'small' | 'big', figure: keyof Load): number =>
    Math.round(median(loads[size].map((l) => l[figure])));
  const ratio = (less: number): number => Number(((of('big', 'usable') - less) / of('small', 'usable')).toFixed(2));
  return {
    screen: screen.name,
    'small ms': of('small', 'usable'),
    'big ms': of('big', 'usable'),
    'request ms': of('big', 'data'),
    'transfer ms': of('big', 'transfer'),
    ratio: ratio(0),
    'less transfer': ratio(of('big', 'transfer')),
    'less request': ratio(of('big', 'data')),
    'slowest key ms': `${of('small', 'slowestKey')} / ${of('big', 'slowestKey')}`,
  };
}

const server = await startServer();
const browser = await chromium.launch(chromiumOptions());
try {
  console.log(`${describeMachine()}. Seeding two accounts…`);
  const small = await openAccount(browser, server.url, 'small@example.com', [1, 20]);
  const big = await openAccount(browser, server.url, 'big@example.com', [50, 2000]);
  const rows = [];
  for (const screen of SCREENS) rows.push(await compare(screen, small, big));
  console.table(rows);
} finally {
  await browser.close();
  await server.remove();
}
