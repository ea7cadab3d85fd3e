import { admin, setTokenLifespan } from './admin';
import {
  bearer,
  DEEP_LINK,
  expect,
  expectApiAccepts,
  expectForm,
  expectSignedIn,
  signIn,
  submitForm,
  test,
  watchPageLoads,
} from './fixtures';

const REFUSED_REFRESH = /status of 400.*\/token$/;

test('a user signs in, arrives at the deep link, and stays there through a reload', async ({ page, user }) => {
  await signIn(page, user, DEEP_LINK);
  await expect(page).toHaveURL(DEEP_LINK);
  await expectApiAccepts(page);

  const loads = watchPageLoads(page);
  await page.reload();
  await expectSignedIn(page, user);
  await expect(page).toHaveURL(DEEP_LINK);
  expect(loads).toHaveLength(1);
});

test("logout ends Keycloak's session", async ({ page, user }) => {
  await signIn(page, user);
  expect(await admin('GET', `/users/${user.id}/sessions`)).toHaveLength(1);
  await page.getByRole('button', { name: 'Logout' }).click();
  await expectForm(page);
  expect(await admin('GET', `/users/${user.id}/sessions`)).toEqual([]);
});

for (const [place, keycloakHost] of [
  ["the console's site", '127.0.0.1'],
  ['another site', 'localhost'],
]) {
  test.describe(`with Keycloak on ${place}`, () => {
    test.use({ keycloakHost });

    test('a second tab needs no form, and its logout reaches the first', async ({ page, context, user, problems }) => {
      problems.allow(REFUSED_REFRESH);
      await signIn(page, user, DEEP_LINK);
      const loads = watchPageLoads(page);
      const other = await context.newPage();
      await other.goto('/settings', { waitUntil: 'commit' });
      await expectSignedIn(other, user);
      await expectApiAccepts(page);
      expect(loads).toEqual([]);

      // The first tab's token has minutes left, so it is not expiry that sends it to the form.
      await other.getByRole('button', { name: 'Logout' }).click();
      await expectForm(other);
      await expectForm(page);

      await other.close();
      // Both tabs asked for a form at once, and Keycloak may reload the one that lost.
      await page.reload();
      await submitForm(page, user);
      await expectSignedIn(page, user);
      await expect(page).toHaveURL(DEEP_LINK);
    });
  });
}

test.describe('with third-party cookies blocked', () => {
  test.use({ keycloakHost: 'localhost' });

  test('a reload goes by way of Keycloak, once and with no form', async ({ page, user, issuer }) => {
    await signIn(page, user, DEEP_LINK);
    const loads = watchPageLoads(page);
    const framed = page.waitForResponse(/prompt=none/);
    await page.reload({ waitUntil: 'commit' });
    expect((await framed).headers().location, 'the frame had no cookie').toContain('error=login_required');

    await expectSignedIn(page, user);
    await expect(page).toHaveURL(DEEP_LINK);
    expect(loads.filter((address) => address.startsWith(issuer))).toHaveLength(1);
    await expectApiAccepts(page);
  });
});

test.describe('with tokens that last seconds', () => {
  test.use({ keycloakHost: 'localhost' });
  test.beforeAll(() => setTokenLifespan(8));
  test.afterAll(() => setTokenLifespan(300));

  test('the console works on after its first token has expired', async ({ page, request, user }) => {
    const { access_token: first } = await signIn(page, user);
    const loads = watchPageLoads(page);
    const askWithFirst = async () => (await request.get('/api/me', { headers: bearer(first) })).text();
    await expect.poll(askWithFirst).toContain('has expired');

    expect((await expectApiAccepts(page)).headers().authorization).not.toContain(first);
    expect(loads).toEqual([]);
  });

  test('a session that an administrator ends leads to the form, and back', async ({ page, user, problems }) => {
    problems.allow(REFUSED_REFRESH);
    await signIn(page, user, DEEP_LINK);
    await admin('POST', `/users/${user.id}/logout`);
    await submitForm(page, user);
    await expectSignedIn(page, user);
    await expect(page).toHaveURL(DEEP_LINK);
  });
});
