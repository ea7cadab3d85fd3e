import { once } from 'node:events';
import { InMemStorageProvider, Unleash } from 'unleash-client';
import { expectAccessible } from '../support/accessibility';
import { expect, test } from '../support/fixtures';
import { seedEnvironment, seedFlag, seedProject } from '../support/seed';
import { signIn } from '../support/sign-in';

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function openTokens(page, { projectId }) {
  await page.goto(`/projects/${projectId}`);
  await button(page, 'Environment options').click();
  await page.getByRole('menuitem', { name: 'SDK Tokens' }).click();
}

async function expectAccessibleInBothThemes(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
}

test('unleash-client works with a token from the console until it is revoked, and its counts are charted', async ({
  page,
  api,
}) => {
  const project = await seedProject(api);
  const flag = await seedFlag(api, await seedEnvironment(api, project), { enabled: true, percentage: 50 });
  await signIn(page);
  await openTokens(page, project);
  await button(page, 'Create New Token').click();
  await page.getByLabel('Name *').fill('Checkout');
  await expectAccessibleInBothThemes(page);
  await button(page, 'Create Token').click();
  const shown = page.getByRole('dialog', { name: 'Create New SDK Token' }).locator('code');
  await expect(shown).toHaveCount(2);
  await expectAccessibleInBothThemes(page);
  const [secret, url] = await shown.allTextContents();
  await button(page, 'Done').click();
  await expect(shown).toHaveCount(0);
  await expectAccessibleInBothThemes(page);

  const unleash = new Unleash({
    appName: 'checkout',
    url,
    customHeaders: { Authorization: secret },
    storageProvider: new InMemStorageProvider(),
    refreshInterval: 200,
    metricsInterval: 200,
  });
  const errors = [];
  unleash.on('error', (error) => errors.push(error.message));
  try {
    await once(unleash, 'synchronized');
    const answers = Array.from({ length: 40 }, (_, user) => unleash.isEnabled(flag.key, { userId: `user-${user}` }));
    expect(new Set(answers)).toEqual(new Set([true, false]));
    const on = answers.filter(Boolean).length;

    await page.goto(`/analytics/${flag.flagId}`);
    await expect(page.getByRole('group', { name: 'Total' })).toContainText('40 requests');
    await expect(page.getByRole('group', { name: 'Answered on' })).toHaveText(`Answered on${on}`);
    await expect(page.locator('canvas')).toBeVisible();
    expect(errors).toEqual([]);

    await openTokens(page, project);
    await button(page, 'Revoke Checkout').click();
    await button(page, 'Revoke').click();
    await expect(page.getByText('No tokens yet')).toBeVisible();
    await expect.poll(() => errors.join()).toContain('401');
  } finally {
    unleash.destroy();
  }
});

test('the button for a first token stays where it is while the list loads', async ({ page, api }) => {
  const project = await seedProject(api);
  await seedEnvironment(api, project);
  await signIn(page);
  const asked = new Promise((resolve) => page.route('**/environments/*/tokens', resolve));
  await openTokens(page, project);
  const held = await asked;
  await expect(page.getByRole('dialog').getByRole('status', { name: 'Loading' })).toBeVisible();
  const whileLoading = await button(page, 'Create New Token').boundingBox();

  await held.continue();
  await expect(page.getByText('No tokens yet')).toBeVisible();
  expect(await button(page, 'Create New Token').boundingBox()).toEqual(whileLoading);
});
