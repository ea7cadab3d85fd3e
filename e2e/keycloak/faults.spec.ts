import { admin } from './admin';
import {
  bearer,
  DEEP_LINK,
  expect,
  expectApiAccepts,
  expectForm,
  expectSignedIn,
  INSECURE_HOST,
  signIn,
  submitForm,
  test,
  TOKEN_ENDPOINT,
  watchPageLoads,
} from './fixtures';

test.beforeEach(({ problems }) => problems.allow(/net::ERR_/, /The sign-in provider at/));

for (const state of ['down', 'hanging']) {
  test(`while Keycloak is ${state}, a page says so and stays put`, async ({ page, gate, issuer, user }) => {
    await gate.set(state);
    const loads = watchPageLoads(page);
    await page.goto(DEEP_LINK, { waitUntil: 'commit' });
    await expect(page.getByRole('alert')).toContainText(`${issuer} cannot be reached`);
    expect(loads).toHaveLength(1);

    await gate.set('up');
    await page.getByRole('button', { name: 'Try again' }).click();
    await submitForm(page, user);
    await expectSignedIn(page, user);
    await expect(page).toHaveURL(DEEP_LINK);
  });
}

test('a Keycloak that hangs between the form and the tokens is given up on', async ({ page, gate, user }) => {
  await page.route(TOKEN_ENDPOINT, (route) => gate.set('hanging').then(() => route.continue()));
  await page.goto(DEEP_LINK, { waitUntil: 'commit' });
  await submitForm(page, user);
  await expect(page.getByRole('alert')).toContainText('does not answer');
  await expect(page).toHaveURL(DEEP_LINK);
});

test('while Keycloak is down, an open console works, and flags evaluate even after a restart', async ({
  page,
  request,
  server,
  gate,
  user,
}) => {
  const headers = bearer((await signIn(page, user)).access_token);
  const post = async (path, data) => (await request.post(`/api/${path}`, { headers, data })).json();
  const { projectId, apiKey } = await post('projects', { name: 'Storefront' });
  const { environmentId } = await post('projects/environment', { projectId, name: 'Production', protect: false });
  const { id, flagId } = await post('flags', { environmentId, name: 'Checkout', percentage: 100, tags: [] });

  await gate.set('down');
  await expectApiAccepts(page);
  await expect(await request.put('/api/flags/enable', { headers, data: { id, enabled: true } })).toBeOK();

  await page.close();
  await server.restart();
  const status = await fetch(`${server.url}/api/flags/status/environment/${environmentId}`, {
    headers: { 'api-key': apiKey },
  });
  expect(await status.json()).toEqual([{ name: 'Checkout', flagId, enabled: true }]);
  expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
});

test('a logout while Keycloak is down says so, and finishes once it is back', async ({ page, gate, user }) => {
  await signIn(page, user);
  await gate.set('down');
  await page.getByRole('button', { name: 'Logout' }).click();
  await expect(page.getByRole('alert')).toContainText('You are not logged out yet');

  await gate.set('up');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByText('Do you want to log out?')).toBeVisible();
  await page.getByRole('button', { name: 'Logout' }).click();
  await expectForm(page);
  expect(await admin('GET', `/users/${user.id}/sessions`)).toEqual([]);
});

test('a console served without HTTPS says so and stays put', async ({ page, server, problems }) => {
  const address = server.url.replace('127.0.0.1', INSECURE_HOST) + DEEP_LINK;
  problems.allowOrigin(address);
  problems.allow(/needs a secure connection/, /origin was untrustworthy|Origin-Agent-Cluster/);
  const loads = watchPageLoads(page);
  await page.goto(address);
  await expect(page.getByRole('alert')).toContainText('Open Halyard over HTTPS');
  await expect(page).toHaveURL(address);
  expect(loads).toHaveLength(1);
});
