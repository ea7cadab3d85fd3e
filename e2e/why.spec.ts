import { expectAccessible } from './support/accessibility';
import { expect, test } from './support/fixtures';
import { seedEnvironment, seedFlag, seedProject } from './support/seed';
import { signIn } from './support/sign-in';

const IN_GERMANY = { conditions: [{ attribute: 'country', operator: 'in', values: ['DE'] }], percentage: 100 };
const SENTENCE = 'On for everyone whose country is “DE”; off for everyone else.';

async function seedTargeted(api) {
  const project = await seedProject(api);
  const staging = await seedEnvironment(api, project);
  await seedFlag(api, await seedEnvironment(api, project, { name: 'Production', protect: true }));
  const flag = await seedFlag(api, staging, { enabled: true, percentage: 0 });
  const variants = [
    { name: 'blue', weight: 1 },
    { name: 'green', weight: 0 },
  ];
  await api.post('/flags', { id: flag.id, rules: [IN_GERMANY], variants });
  return { project, staging, flag };
}

test('a user is explained in each environment, by a link too, as the flag changes', async ({ page, api }) => {
  const { project, flag } = await seedTargeted(api);
  await signIn(page, `/why/${project.projectId}`);
  const [staging, production] = [0, 1].map((column) => page.getByRole('cell').nth(column));
  await expect(staging).toContainText('No rule applies, and the flag is off for everyone else.');
  await expect(production).toContainText('The flag is disabled');
  await expect(page.getByRole('navigation', { name: 'Main' }).locator('[aria-current]')).toHaveText('Projects');
  await staging.getByText('1 rule tried').click();
  await expect(staging.getByRole('listitem')).toContainText('but no country was given');
  await expectAccessible(page);

  await page.getByLabel('User id').pressSequentially('user 1&2');
  await page.getByRole('combobox', { name: 'country' }).pressSequentially('DE');
  await expect(staging).toContainText('On as “blue”');
  await page.getByLabel('Another attribute').fill('plan');
  await page.keyboard.press('Enter');
  await page.keyboard.type('paid');
  await expect(page).toHaveURL(/attr\.plan=paid$/);

  await page.setViewportSize({ width: 375, height: 700 });
  await page.reload();
  await expect(page.getByLabel('User id')).toHaveValue('user 1&2');
  await expect(staging).toContainText('Rule 1 applies: country is “DE”.');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  await expectAccessible(page);

  await api.put('/flags/enable', { id: flag.id, enabled: false });
  await expect(staging).toContainText('The flag is disabled');
  expect(await api.get(`/flags/${flag.flagId}`)).toMatchObject({ requestList: [] });
});

test('rules read as a sentence in the table, the panel and analytics, which splits by variant', async ({
  page,
  api,
  request,
}) => {
  const { project, staging, flag } = await seedTargeted(api);
  await signIn(page, `/projects/${project.projectId}/e/${staging.environmentId}/f/${flag.flagId}`);
  await expect(page.getByRole('dialog')).toContainText(SENTENCE);
  await expect(page.getByRole('link', { name: 'Edit Rules' })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('table', { name: 'Flags in Staging' })).toContainText(SENTENCE);

  await request.post(`/api/environments/${staging.environmentId}/ofrep/v1/evaluate/flags`, {
    headers: { 'api-key': project.apiKey },
    data: { context: { targetingKey: '1', country: 'DE' } },
  });
  await page.goto(`/analytics/${flag.flagId}`);
  await expect(page.getByRole('table', { name: 'Requests per variant' }).getByRole('row')).toHaveText([
    /Variant/,
    'blue100%100.00%1',
    'green0%0.00%0',
  ]);
  await expect(page.getByRole('table', { name: 'Requests per environment' })).toContainText(SENTENCE);
  await expect(page.locator('canvas')).toBeVisible();
  await expectAccessible(page);
});
