import { expect, test } from './support/fixtures';
import { seedEnvironment, seedFlag, seedProject } from './support/seed';
import { signIn } from './support/sign-in';

const BUDGETS = [
  { name: 'project list', kB: 500, path: () => '/projects', drawn: 'Staging - 0 flags enabled' },
  { name: 'project page', kB: 600, path: (id) => `/projects/${id}`, drawn: 'New checkout' },
];

for (const { name, kB, path, drawn } of BUDGETS) {
  test(`the ${name} needs at most ${kB} kB of compressed JavaScript on a cold cache`, async ({
    page,
    context,
    api,
  }) => {
    const project = await seedProject(api);
    await seedFlag(api, await seedEnvironment(api, project));
    await signIn(page, '/settings');
    await page.goto('about:blank');
    await (await context.newCDPSession(page)).send('Network.clearBrowserCache');

    await page.goto(path(project.projectId));
    await expect(page.getByText(drawn)).toBeVisible();
    // What is fetched ahead of need counts too: wait for the last of it, the entry of an area that is not on screen.
    const loaded = () =>
      page.evaluate(() =>
        (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
          .filter((entry) => entry.name.endsWith('.js'))
          .map((entry) => ({ url: entry.name, bytes: entry.encodedBodySize })),
      );
    await expect
      .poll(async () => (await loaded()).filter(({ url }) => url.includes('/mfe-about/')).length)
      .toBeGreaterThan(1);

    const scripts = await loaded();
    const total = Math.round(scripts.reduce((sum, { bytes }) => sum + bytes, 0) / 1000);
    console.log(`    ${name}: ${total} kB in ${scripts.length} files`);
    expect(scripts.filter(({ bytes }) => bytes === 0)).toEqual([]);
    expect(total).toBeLessThanOrEqual(kB);
  });
}
