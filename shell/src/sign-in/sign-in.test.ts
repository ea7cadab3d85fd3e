import { webcrypto } from 'node:crypto';
import { useSession } from '@halyard/shared-auth';
import { mockServer } from '@halyard/shared-ui/testing';
import { http, HttpResponse } from 'msw';
import { askInFrame, leaveFor } from './navigation';
import { onNoSession } from './other-tabs';
import { signIn } from './sign-in';

// jsdom can neither leave a page nor load one in a frame. The browser tests cover this module.
jest.mock('./navigation');
// Each test's session would go on listening to the next ones.
jest.mock('./other-tabs');

const PROVIDER = { url: 'https://id.example.com', realm: 'staff', clientId: 'halyard' };
const REALM = 'https://id.example.com/realms/staff';
const DISCOVERY = `${REALM}/.well-known/openid-configuration`;
const TOKEN = `${REALM}/protocol/openid-connect/token`;
const DEEP_LINK = 'http://localhost/projects/1?state=on&code=a%20b#history';

let claims, grants, nonce;

function jwt(payload) {
  return `e30.${Buffer.from(JSON.stringify(payload)).toString('base64url')}.signature`;
}

async function issueTokens({ request }) {
  grants.push(Object.fromEntries(new URLSearchParams(await request.text())));
  const iat = Math.floor(Date.now() / 1000);
  const token = jwt({ sub: 'user', iat, exp: iat + 300, jti: grants.length, nonce, ...claims });
  return HttpResponse.json({ access_token: token, refresh_token: token, id_token: token });
}

/** The fragment with which the provider answers an authorization request. */
function answerTo(url, answer = { code: 'the-code' }) {
  const asked = new URL(url).searchParams;
  nonce = asked.get('nonce');
  return `#${new URLSearchParams({ state: asked.get('state'), ...answer })}`;
}

function withoutSession() {
  askInFrame.mockImplementation(async (url) => answerTo(url, { error: 'login_required' }));
}

/** Resolves to the address that the page leaves for, and fails if the action settles instead. */
function departure(action) {
  return new Promise((resolve, reject) => {
    leaveFor.mockImplementationOnce((url) => new Promise(() => resolve(new URL(url))));
    action().then(() => reject(new Error('It resolved without leaving')), reject);
  });
}

function open(address) {
  history.replaceState(null, '', address);
}

function getToken() {
  return useSession.getState().getToken();
}

/** Moves the clock without running timers, as a tab that sleeps sees it. */
function sleep(seconds) {
  jest.setSystemTime(Date.now() + seconds * 1000);
}

beforeAll(() => {
  // What keycloak-js needs and jsdom or Node 20 lacks.
  Object.defineProperty(window, 'crypto', { value: webcrypto });
  Promise.withResolvers ??= () => {
    const resolvers = {};
    resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
    return resolvers;
  };
});

beforeEach(() => {
  jest.resetAllMocks();
  jest.useFakeTimers({ advanceTimers: true, doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate'] });
  window.isSecureContext = true;
  claims = { email: 'owner@example.com', name: 'Owner' };
  grants = [];
  sessionStorage.clear();
  useSession.setState(useSession.getInitialState(), true);
  mockServer.use(
    http.post(TOKEN, issueTokens),
    http.get(DISCOVERY, () => HttpResponse.json({})),
  );
  askInFrame.mockImplementation(async (url) => answerTo(url));
  open(DEEP_LINK);
});

afterEach(() => jest.useRealTimers());

test('a user with a session is signed in without leaving the page', async () => {
  await signIn(PROVIDER);
  expect(useSession.getState().user).toEqual({ subject: 'user', email: 'owner@example.com', name: 'Owner' });
  expect(location.href).toBe(DEEP_LINK);
  expect(leaveFor).not.toHaveBeenCalled();
});

test('a user without an address is known by user name', async () => {
  claims = { preferred_username: 'owner' };
  await signIn(PROVIDER);
  expect(useSession.getState().user).toMatchObject({ email: 'owner', name: 'owner' });
});

test.each([
  ['has no session', withoutSession],
  ['cannot be asked in a frame', () => askInFrame.mockResolvedValue(undefined)],
])('a user who %s goes to the form with PKCE, and comes back to the deep link', async (_, arrange) => {
  arrange();
  const form = await departure(() => signIn(PROVIDER));
  expect(Object.fromEntries(form.searchParams)).toMatchObject({
    redirect_uri: 'http://localhost/',
    code_challenge_method: 'S256',
  });
  expect(form.searchParams.has('prompt')).toBe(false);

  open(`/${answerTo(form)}`);
  await signIn(PROVIDER);
  expect(location.href).toBe(DEEP_LINK);
  expect(grants).toMatchObject([{ code: 'the-code', code_verifier: expect.any(String) }]);
});

describe('sign-in fails with a reason, and without leaving,', () => {
  afterEach(() => expect(location.href).toBe(DEEP_LINK));

  test('on a page that is not secure', async () => {
    window.isSecureContext = false;
    await expect(signIn(PROVIDER)).rejects.toThrow('HTTPS');
  });

  test.each([
    ['is down', () => HttpResponse.error(), `${REALM} cannot be reached`],
    ['has no such realm', () => new HttpResponse(null, { status: 404 }), 'status 404'],
  ])('when the provider %s', async (_, reply, message) => {
    askInFrame.mockResolvedValue(undefined);
    mockServer.use(http.get(DISCOVERY, reply));
    await expect(signIn(PROVIDER)).rejects.toThrow(message);
  });

  test.each([
    ['is blocked', () => HttpResponse.error(), 'whether http://localhost is a web origin'],
    ['is refused', () => HttpResponse.json({ error: 'unauthorized_client' }, { status: 401 }), 'unauthorized_client'],
    ['meets a broken proxy', () => new HttpResponse('<html>', { status: 502 }), 'status 502'],
  ])('when the request for tokens %s', async (_, reply, message) => {
    mockServer.use(http.post(TOKEN, reply));
    await expect(signIn(PROVIDER)).rejects.toThrow(message);
  });

  test('when the form answers with an error', async () => {
    withoutSession();
    const form = await departure(() => signIn(PROVIDER));
    open(`/${answerTo(form, { error: 'access_denied', error_description: 'Not in the group' })}`);
    await expect(signIn(PROVIDER)).rejects.toThrow('access_denied: Not in the group');
  });

  test('when two answers in a row sign nobody in', async () => {
    withoutSession();
    await departure(() => signIn(PROVIDER));
    open('/#state=unknown&code=1');
    await departure(() => signIn(PROVIDER));
    open('/#state=unknown&code=2');
    await expect(signIn(PROVIDER)).rejects.toThrow('did not complete');
  });
});

describe('once signed in', () => {
  let first;

  beforeEach(async () => {
    await signIn(PROVIDER);
    first = await getToken();
    grants = [];
  });

  test('a token is kept until its last 5 seconds, and then refreshed once for all callers', async () => {
    sleep(200);
    expect(await getToken()).toBe(first);
    sleep(97);
    const tokens = new Set(await Promise.all([getToken(), getToken(), getToken()]));
    expect(tokens.size).toBe(1);
    expect(tokens).not.toContain(first);
    expect(grants).toMatchObject([{ grant_type: 'refresh_token' }]);
  });

  test('a token is refreshed on expiry, unasked', async () => {
    const answered = new Promise((resolve) => mockServer.events.on('response:mocked', resolve));
    jest.advanceTimersByTime(301_000);
    await answered;
    expect(grants).toMatchObject([{ grant_type: 'refresh_token' }]);
  });

  test.each([
    ['network', () => HttpResponse.error()],
    ['provider', () => new HttpResponse(null, { status: 503 })],
  ])('a passing failure of the %s fails the call and keeps the session', async (_, reply) => {
    sleep(400);
    mockServer.use(http.post(TOKEN, reply, { once: true }));
    await expect(getToken()).rejects.toThrow('could not be renewed');
    expect(await getToken()).not.toBe(first);
    expect(leaveFor).not.toHaveBeenCalled();
  });

  test('an ended session leads to the form once, and back to the page that was open', async () => {
    open('/flags?name=a');
    sleep(400);
    mockServer.use(
      http.post(TOKEN, () => HttpResponse.json({ error: 'invalid_grant' }, { status: 400 }), { once: true }),
    );
    const form = await departure(() => Promise.race([getToken(), getToken()]));

    open(`/${answerTo(form)}`);
    await signIn(PROVIDER);
    expect(location.href).toBe('http://localhost/flags?name=a');
    expect(leaveFor).toHaveBeenCalledTimes(1);
  });

  test("another tab's report of no session is checked with the provider, which has the last word", async () => {
    const [report] = onNoSession.mock.lastCall;
    report();
    await new Promise((resolve) => mockServer.events.on('response:mocked', resolve));
    expect(grants).toMatchObject([{ grant_type: 'refresh_token' }]);
    expect(leaveFor).not.toHaveBeenCalled();
  });

  test('a refresh that gets no answer fails the call after 10 seconds', async () => {
    sleep(400);
    mockServer.use(http.post(TOKEN, () => new Promise(() => undefined)));
    const refused = expect(getToken()).rejects.toThrow('could not be renewed');
    await jest.advanceTimersByTimeAsync(10_000);
    await refused;
  });

  test("logout goes to the provider's, and names the session", async () => {
    const logout = await departure(() => useSession.getState().logout());
    expect(logout.origin + logout.pathname).toBe(`${REALM}/protocol/openid-connect/logout`);
    expect(logout.searchParams.get('id_token_hint')).toBe(first);
  });
});
