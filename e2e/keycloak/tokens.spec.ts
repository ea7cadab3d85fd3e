import { createHash } from 'node:crypto';
import { admin } from './admin';
import { bearer, expect, expectApiAccepts, expectSignedIn, signIn, test, TOKEN_ENDPOINT } from './fixtures';

const keyOf = (token) => JSON.parse(Buffer.from(token.split('.')[0], 'base64url').toString()).kid;

async function reloadForToken(page, user) {
  const reply = page.waitForResponse(TOKEN_ENDPOINT);
  await page.reload();
  await expectSignedIn(page, user);
  return (await (await reply).json()).access_token;
}

test("the API takes Keycloak's access token, and neither of its other two", async ({ page, request, user }) => {
  const tokens = await signIn(page, user);
  const me = (token) => request.get('/api/me', { headers: bearer(token) });
  expect(await (await me(tokens.access_token)).json()).toMatchObject({ email: user.email, name: 'Test User' });
  expect((await me(tokens.id_token)).status()).toBe(401);
  expect((await me(tokens.refresh_token)).status()).toBe(401);
});

test('the role halyard-operator makes an operator', async ({ page, request, user }) => {
  const postBanner = async (token) =>
    (await request.post('/api/messages', { headers: bearer(token), data: { type: 1, text: 'Hello' } })).status();
  expect(await postBanner((await signIn(page, user)).access_token)).toBe(403);

  await admin('POST', `/users/${user.id}/role-mappings/realm`, [await admin('GET', '/roles/halyard-operator')]);
  expect(await postBanner(await reloadForToken(page, user))).toBe(200);
});

test('a new signing key is accepted at once, and the old one still is', async ({ page, request, user }) => {
  const { access_token: before } = await signIn(page, user);
  await expectApiAccepts(page);
  await admin('POST', '/components', {
    name: 'next',
    providerId: 'rsa-generated',
    providerType: 'org.keycloak.keys.KeyProvider',
    config: { priority: [String(Date.now())] },
  });

  expect(keyOf(await reloadForToken(page, user))).not.toBe(keyOf(before));
  await expectApiAccepts(page);
  expect((await request.get('/api/me', { headers: bearer(before) })).status()).toBe(200);
});

test('the realm asks for PKCE and the exact address, and takes no password directly', async ({
  request,
  server,
  issuer,
  user,
}) => {
  const endpoints = `${issuer}/protocol/openid-connect`;
  const plain = { client_id: 'halyard', response_type: 'code', redirect_uri: `${server.url}/` };
  const pkce = { ...plain, code_challenge_method: 'S256', code_challenge: createHash('sha256').digest('base64url') };
  const ask = (params) => request.get(`${endpoints}/auth`, { params, maxRedirects: 0 });

  expect((await ask(pkce)).status()).toBe(200);
  expect((await ask(plain)).headers().location).toContain('code_challenge_method');
  expect((await ask({ ...pkce, redirect_uri: `${server.url}/projects` })).status()).toBe(400);

  const form = { client_id: 'halyard', grant_type: 'password', username: user.email, password: user.password };
  const direct = await request.post(`${endpoints}/token`, { form });
  expect(await direct.json()).toMatchObject({ error: 'unauthorized_client' });
});
