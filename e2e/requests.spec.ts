import { expectAccessible } from './support/accessibility';
import { expect, test } from './support/fixtures';
import { seedEnvironment, seedFlag, seedMember, seedProject } from './support/seed';
import { signIn } from './support/sign-in';

async function send(page, reason) {
  const dialog = page.getByRole('dialog', { name: /^Request / });
  await dialog.getByLabel('Reason').fill(reason);
  await dialog.getByRole('button', { name: 'Send Request' }).click();
  await expect(dialog).toBeHidden();
}

test("a USER's request reaches the reviewer's badge, goes stale, and applies once it is seen", async ({
  page,
  api,
  apiAs,
  openAs,
}) => {
  const project = await seedProject(api);
  const production = await seedEnvironment(api, project, { name: 'Production', protect: true });
  const flag = await seedFlag(api, production, { percentage: 10 });
  await seedMember(api, project, apiAs('user@example.com'), 'USER');
  await signIn(page, '/requests');
  await expect(page.getByText('No open requests')).toBeVisible();

  const user = await openAs('user@example.com', `/projects/${project.projectId}`);
  const userSwitch = user.getByRole('switch', { name: 'Enabled: New checkout in Production' });
  await expect(userSwitch).toBeDisabled();
  await user.getByRole('button', { name: 'Request change' }).click();
  await user.getByRole('dialog').getByRole('switch').click();
  await user.getByLabel('Audience 10%').fill('50');
  await expect(user.getByRole('region', { name: 'What would change' })).toContainText('10% → 50%');
  await expectAccessible(user);
  await send(user, 'The load test passed');
  await expect(user.getByRole('link', { name: '1 open request' })).toBeVisible();

  await expect(page.getByRole('link', { name: 'Change Requests (1 waiting)' })).toBeVisible();
  await page.getByRole('link', { name: 'New checkout in Production' }).click();
  await expect(page.getByRole('button', { name: 'Approve' })).toBeEnabled();
  await expect(page.getByText('The load test passed')).toBeVisible();
  await api.post('/flags', { id: flag.id, percentage: 20 });
  await expect(page.getByText('Audience 10% → 20%, by owner@example.com')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Approve' })).toBeDisabled();
  await expectAccessible(page);
  await page.getByLabel('I have reviewed it').check();
  await page.getByRole('button', { name: 'Approve' }).click();

  await expect(userSwitch).toBeChecked();
  await expect(user.getByRole('link', { name: '1 open request' })).toBeHidden();
  await expect(page.getByRole('img', { name: /waiting/ })).toBeHidden();
  expect(await api.get(`/flags/${flag.id}`)).toMatchObject({ enabled: true, percentage: 50 });
});

test('under approval an ADMIN switches off alone, asks for the rest, and hears when it is lifted', async ({
  page,
  api,
  apiAs,
}) => {
  const project = await seedProject(api);
  const production = await seedEnvironment(api, project, { name: 'Production', protect: true });
  const { environmentId } = production;
  await seedFlag(api, production, { enabled: true });
  const search = await seedFlag(api, await seedEnvironment(api, project), { name: 'Search', percentage: 25 });
  await seedMember(api, project, apiAs('admin@example.com'), 'ADMIN');

  await signIn(page, `/projects/${project.projectId}`, 'admin@example.com');
  const card = page.getByRole('region', { name: 'Production' });
  await card.getByRole('button', { name: 'Environment options' }).click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await page.getByLabel('second person’s approval').check();
  await page.getByRole('button', { name: 'Save Environment' }).click();
  await expect(card.getByText('Needs approval')).toBeVisible();
  await card.getByRole('switch').click();
  await page.getByRole('button', { name: 'Disable' }).click();
  await expect(card.getByRole('switch', { checked: false })).toBeDisabled();

  await page.getByRole('link', { name: 'Show Search in all environments' }).click();
  await page.getByRole('list', { name: 'Missing from' }).getByRole('button', { name: 'Request change' }).click();
  await send(page, 'Ready for production');
  await page.getByRole('link', { name: '1 open request' }).click();
  await page.getByRole('link', { name: 'Search in Production' }).click();
  await expect(page.getByRole('button', { name: 'Approve' })).toBeDisabled();
  await api.post(`/change-requests/${page.url().split('/').pop()}/approve`);
  await expect(page.getByRole('heading', { name: 'Approved' })).toBeVisible();
  expect((await api.get(`/flags/flag-id/${search.flagId}`))[1]).toMatchObject({
    environmentId,
    enabled: false,
    percentage: 25,
  });

  await api.post('/projects/environment', { environmentId, requireApproval: false });
  await page.getByRole('link', { name: 'Change Requests (1 waiting)' }).click();
  await expect(page.getByText('Approval was lifted in Production')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await expect(page.getByRole('img', { name: /waiting/ })).toBeHidden();
});
