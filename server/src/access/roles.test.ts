import { randomUUID } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { ROLES } from '@halyard/shared-auth/permissions';
import { buildApp } from '../app';
import { readConfig } from '../config';
import { refused } from '../testing/client';
import { startTestServer } from '../testing/test-server';
import { createTestStorage } from '../testing/test-storage';

const CALLERS = [...ROLES, 'stranger', 'operator', 'no token'];

// Who may make a call, and the status that each of the others gets. An operator has no rights in projects.
const outsiders = { stranger: 404, operator: 404, 'no token': 401 };
const SIGNED_IN = { 'no token': 401 };
const MEMBERS = outsiders;
const NOT_VIEWERS = { ...outsiders, VIEWER: 403 };
const ADMINS = { ...NOT_VIEWERS, USER: 403 };
const OWNERS = { ...ADMINS, ADMIN: 403 };
const OPERATORS = { OWNER: 403, ADMIN: 403, USER: 403, VIEWER: 403, stranger: 403, 'no token': 401 };
const NOBODY = { ...outsiders, OWNER: 404, ADMIN: 404, USER: 404, VIEWER: 404 };
const KEY_ONLY = Object.fromEntries(CALLERS.map((caller) => [caller, 401]));

const inBoth = (route, what, request) => [
  [route, `${what}, unprotected`, NOT_VIEWERS, (w) => request(w.open, w)],
  [route, `${what}, protected`, ADMINS, (w) => request(w.guarded, w)],
];
const ids = ({ id, flagId, environmentId }) => ({ id, flagId, environmentId });

// Each row: the route, the case, who is refused, and the request. `w` holds a project in which each role has a member,
// with a record that is `open`, one that is `guarded`, and a flag that is `everywhere`. `w.other` is another project,
// where all four roles are OWNERs, so that a right there must not carry over.
// prettier-ignore
const TABLE = [
  ['GET /api/me', '', SIGNED_IN, () => ({})],
  ['GET /api/events', '', SIGNED_IN, () => ({})],
  ['GET /api/messages', '', SIGNED_IN, () => ({})],
  ['POST /api/messages', '', OPERATORS, () => ({ body: { type: 0, text: 'Maintenance' } })],
  ['DELETE /api/messages/:id', '', OPERATORS, (w) => ({ id: w.message.id })],

  ['GET /api/projects/all', '', SIGNED_IN, () => ({})],
  ['GET /api/projects/:id', '', MEMBERS, (w) => ({ id: w.projectId })],
  ['POST /api/projects', 'create', SIGNED_IN, () => ({ body: { name: 'New' } })],
  ['POST /api/projects', 'favorite', MEMBERS, (w) => ({ body: { projectId: w.projectId, favorite: true } })],
  ['POST /api/projects', 'rename', OWNERS, (w) => ({ body: { projectId: w.projectId, name: 'Renamed' } })],
  ['POST /api/projects', 'change a role', OWNERS, (w) => ({ body: { projectId: w.projectId, projectUsers: [{ ...w.founder, role: 'USER' }] } })],
  ['POST /api/projects', 'remove a member', OWNERS, (w) => ({ body: { projectId: w.projectId, projectUsers: [{ ...w.founder, userId: null }] } })],
  ['POST /api/projects', "another project's member", NOBODY, (w) => ({ body: { projectId: w.other.projectId, projectUsers: [{ ...w.founder, role: 'USER' }] } })],
  ['POST /api/projects/sample', '', SIGNED_IN, () => ({})],
  ['DELETE /api/projects/:id', '', OWNERS, (w) => ({ id: w.projectId })],

  ['POST /api/projects/invite', '', OWNERS, (w) => ({ body: { projectId: w.projectId, email: 'new@example.com' } })],
  ['PUT /api/projects/join/:id', 'sent to the operator', OPERATORS, (w) => ({ id: w.invitationSecret })],
  ['GET /api/projects/:id/invitations', '', OWNERS, (w) => ({ id: w.projectId })],
  ['DELETE /api/projects/:id/invitations/:invitationId', '', OWNERS, (w) => ({ id: w.projectId, invitationId: w.invitationId })],
  ['DELETE /api/projects/:id/invitations/:invitationId', 'through another project', NOBODY, (w) => ({ id: w.other.projectId, invitationId: w.invitationId })],

  ['POST /api/projects/environment', 'create', ADMINS, (w) => ({ body: { projectId: w.projectId, name: 'QA' } })],
  ['POST /api/projects/environment', 'rename', ADMINS, (w) => ({ body: { environmentId: w.open.environmentId, name: 'QA' } })],
  ['POST /api/projects/environment', 'lift the protection', ADMINS, (w) => ({ body: { environmentId: w.guarded.environmentId, protect: false } })],
  ['POST /api/projects/environment', 'through another project', NOBODY, (w) => ({ body: { projectId: w.other.projectId, environmentId: w.open.environmentId, name: 'QA' } })],
  ['DELETE /api/projects/environment/:id', 'unprotected', ADMINS, (w) => ({ id: w.open.environmentId })],
  ['DELETE /api/projects/environment/:id', 'protected', ADMINS, (w) => ({ id: w.guarded.environmentId })],

  ['GET /api/flags/:id', 'by id', MEMBERS, (w) => ({ id: w.guarded.id })],
  ['GET /api/flags/:id', 'by flagId', MEMBERS, (w) => ({ id: w.guarded.flagId })],
  ['GET /api/flags/:id/history', 'by id', MEMBERS, (w) => ({ id: w.guarded.id })],
  ['GET /api/flags/:id/history', 'by flagId', MEMBERS, (w) => ({ id: w.guarded.flagId })],
  ['GET /api/flags/flag-id/:flagId', '', MEMBERS, (w) => ({ flagId: w.guarded.flagId })],
  ['GET /api/flags/search/:query', '', SIGNED_IN, () => ({ query: 'open' })],
  ['GET /api/flags/search', '', SIGNED_IN, () => ({ search: '?q=open' })],

  ...inBoth('POST /api/flags', 'create', ({ environmentId }) => ({ body: { environmentId, name: 'New' } })),
  ...inBoth('POST /api/flags', 'edit', (record) => ({ body: { ...ids(record), percentage: 5 } })),
  ...inBoth('POST /api/flags', 'rename', (record) => ({ body: { ...ids(record), name: 'Renamed' } })),
  ['POST /api/flags', 'rename a flag that is also protected', ADMINS, (w) => ({ body: { id: w.everywhere.id, name: 'Renamed' } })],
  ['POST /api/flags', 'describe a flag that is also protected', ADMINS, (w) => ({ body: { id: w.everywhere.id, description: 'New' } })],
  ['POST /api/flags', 'favorite', MEMBERS, (w) => ({ body: { ...w.guarded, favorite: true } })],
  ...inBoth('PUT /api/flags', 'switch', (record) => ({ body: { ...ids(record), enabled: true } })),
  ...inBoth('PUT /api/flags/enable', 'switch', (record) => ({ body: { ...ids(record), enabled: true } })),
  ...inBoth('PUT /api/flags/archive', 'archive', (record) => ({ body: { ...ids(record), archived: true } })),
  ...['POST /api/flags', 'PUT /api/flags', 'PUT /api/flags/enable', 'PUT /api/flags/archive'].flatMap((route) => {
    const change = { percentage: 5, enabled: true, archived: true };
    return [
      [route, "with another project's environment", NOBODY, (w) => ({ body: { ...ids(w.guarded), environmentId: w.other.environmentId, ...change } })],
      [route, 'with an unprotected environment in place of its own', NOBODY, (w) => ({ body: { ...ids(w.guarded), environmentId: w.open.environmentId, ...change } })],
    ];
  }),
  ['PUT /api/flags/:flagId/copy', '', NOT_VIEWERS, (w) => ({ flagId: w.guarded.flagId })],
  ['PUT /api/flags/:flagId/copy', "from another project's environment", NOBODY, (w) => ({ flagId: w.open.flagId, search: `?from=${w.other.environmentId}` })],
  ...inBoth('DELETE /api/flags/:id', 'a record', ({ id }) => ({ id })),
  ['DELETE /api/flags/:id', 'a flag that is also protected', ADMINS, (w) => ({ id: w.everywhere.flagId })],

  ...['GET /api/flags/status/environment/:environmentId', 'GET /api/flags/status/environment/:environmentId/flag/:flagId'].flatMap((route) => [
    [route, 'without the API key', KEY_ONLY, (w) => ids(w.guarded)],
    [route, 'with the API key', {}, (w) => ({ ...ids(w.guarded), headers: { 'api-key': w.apiKey } })],
    [route, "with another project's API key", { ...NOBODY, 'no token': 404 }, (w) => ({ ...ids(w.guarded), headers: { 'api-key': w.other.apiKey } })],
  ]),
  ['OPTIONS /api/flags/status/*', '', {}, () => ({})],
  ['GET /api/health', '', {}, () => ({})],
  ['GET /api/openapi.json', '', {}, () => ({})],
];

// The console's files and trial sign-in need no token; their own tests call them without one.
const TRIAL = '/trial/realms/halyard';
const PUBLIC = [
  'GET /*',
  'GET /areas/:name/*',
  'GET /console.json',
  `GET ${TRIAL}/.well-known/openid-configuration`,
  `GET ${TRIAL}/protocol/openid-connect/auth`,
  `POST ${TRIAL}/protocol/openid-connect/auth`,
  `GET ${TRIAL}/protocol/openid-connect/certs`,
  `GET ${TRIAL}/protocol/openid-connect/logout`,
  `POST ${TRIAL}/protocol/openid-connect/token`,
];

let server, founder, callers, other;

beforeAll(async () => {
  server = await startTestServer({ HALYARD_OPERATORS: 'operator' });
  founder = await server.signIn();
  other = (await founder.createProject('Other')).staging;
  callers = {
    stranger: await server.signIn(),
    operator: await server.signIn({ sub: 'operator' }),
    'no token': server.anonymous,
  };
  for (const role of ROLES) callers[role] = await server.addMember(founder, other.projectId, 'OWNER');
});
afterAll(() => server.close());

async function createWorld() {
  const { project, staging, production } = await founder.createProject();
  const { projectId, apiKey } = project;
  for (const role of ROLES) await callers[role].ok('PUT', await founder.invite(projectId, callers[role].email, role));
  await founder.createFlag(production, 'Everywhere');
  return {
    projectId,
    apiKey,
    other,
    founder: project.projectUsers[0],
    open: await founder.createFlag(staging, 'Open'),
    guarded: await founder.createFlag(production, 'Guarded'),
    everywhere: await founder.createFlag(staging, 'Everywhere'),
    invitationSecret: (await founder.invite(projectId, callers.operator.email)).split('/').pop(),
    invitationId: (await founder.ok('GET', `/projects/${projectId}/invitations`))[0].invitationId,
    message: await callers.operator.ok('POST', '/messages', { type: 1, text: 'Hello' }),
  };
}

async function statusOf(caller, route, { body, headers, search = '', ...params }) {
  const [method, pattern] = route.split(' ');
  const path = pattern.replace('/api', '').replace(/:(\w+)/g, (_, name) => params[name]) + search;
  const response = await callers[caller].fetch(path, {
    method,
    body: body && JSON.stringify(body),
    headers: { ...(body && { 'content-type': 'application/json' }), ...headers },
  });
  await response.body?.cancel();
  return response.ok ? 'allowed' : response.status;
}

let world;

test.each(TABLE)('%s %s', async (route, _case, refusals, request) => {
  world ??= await createWorld();
  const statuses = {};
  const before = await server.dump();
  for (const caller of Object.keys(refusals)) statuses[caller] = await statusOf(caller, route, request(world));
  expect(await server.dump()).toEqual(before);

  for (const caller of CALLERS.filter((name) => !(name in refusals))) {
    world ??= await createWorld();
    const sent = request(world);
    statuses[caller] = await statusOf(caller, route, sent);
    // A write uses the world up, so that the next caller's is a real change too.
    if (!/^(GET|OPTIONS)/.test(route) && refusals !== SIGNED_IN) {
      await founder.call('DELETE', `/projects/${world.projectId}`);
      world = undefined;
    }
  }
  expect(statuses).toEqual(Object.fromEntries(CALLERS.map((caller) => [caller, refusals[caller] ?? 'allowed'])));
});

test('every route has a row', async () => {
  const routes = new Set();
  const watch = ({ fastify }) =>
    fastify.addHook('onRoute', ({ method, url }) => {
      // HEAD runs the hooks and the handler of its GET.
      for (const one of [method].flat()) routes.add(`${one.replace('HEAD', 'GET')} ${url}`);
    });
  const storage = await createTestStorage();
  subscribe('fastify.initialization', watch);
  const app = await buildApp(readConfig(storage.settings)).finally(() => unsubscribe('fastify.initialization', watch));
  await app.ready();
  await app.close();
  await storage.remove();

  expect([...routes].sort()).toEqual([...new Set([...TABLE.map(([route]) => route), ...PUBLIC])].sort());
});

test("someone else's project, environment and flag get the same answer as unknown ones", async () => {
  const { projectId, open } = await createWorld();
  for (const [method, path, id] of [
    ['GET', '/projects/', projectId],
    ['DELETE', '/projects/environment/', open.environmentId],
    ['GET', '/flags/', open.id],
    ['DELETE', '/flags/', open.flagId],
  ]) {
    const unknown = await callers.stranger.call(method, path + randomUUID());
    expect(unknown).toMatchObject(refused(404));
    expect((await callers.stranger.call(method, path + id)).body).toEqual(unknown.body);
  }
});

test('a refusal says which role is needed', async () => {
  const { guarded } = await createWorld();
  expect(await callers.USER.call('PUT', '/flags/enable', { id: guarded.id, enabled: true })).toMatchObject(
    refused(403, 'Only an OWNER or ADMIN can change flags in a protected environment. Your role is USER.'),
  );
});

test("the API key does not open the console's API", async () => {
  const headers = { 'api-key': other.apiKey, authorization: `Bearer ${other.apiKey}` };
  const reply = await server.anonymous.call('GET', `/projects/${other.projectId}`, undefined, headers);
  expect(reply).toMatchObject(refused(401));
  expect(reply.headers.get('www-authenticate')).toBe('Bearer');
});
