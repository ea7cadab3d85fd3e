import type { Page, Request } from '@playwright/test';
import { expect, test as base } from '../support/fixtures';
import { createUser, type User } from './admin';
import { openGate, type Gate } from './gate';
import { runningKeycloak } from './start-keycloak';

/** Chromium resolves this name to 127.0.0.1, but does not count it as secure. */
export const INSECURE_HOST = 'flags.halyard.test';
export const DEEP_LINK = '/settings?state=on&code=a%20b&next=%2Fflags#part-2';
export const TOKEN_ENDPOINT = '**/protocol/openid-connect/token';

interface Fixtures {
  /** The console is on 127.0.0.1, so `localhost` puts Keycloak on another site. */
  keycloakHost: '127.0.0.1' | 'localhost';
  gate: Gate;
  issuer: string;
  user: User;
}

export interface Tokens {
  access_token: string;
  refresh_token: string;
  id_token: string;
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's dependencies from the pattern. */
export const test = base.extend<Fixtures>({
  keycloakHost: ['127.0.0.1', { option: true }],
  gate: async ({}, provide) => {
    const gate = await openGate(runningKeycloak().port);
    await provide(gate);
    await gate.set('down');
  },
  issuer: ({ keycloakHost, gate }, provide) => provide(`http://${keycloakHost}:${gate.port}/realms/halyard`),
  user: async ({}, provide) => provide(await createUser()),
  settings: ({ issuer }, provide) =>
    provide({ PORT: String(runningKeycloak().consolePort), HALYARD_OIDC_ISSUER: issuer }),
  problems: async ({ problems, issuer }, provide) => {
    problems.allowOrigin(issuer);
    // What Keycloak's own pages log is not ours to judge.
    problems.allow(new RegExp(`^Console .* ${new URL(issuer).origin}/(?:resources/|favicon)`));
    await provide(problems);
  },
});

export function expectForm(page: Page): Promise<void> {
  return expect(page.getByLabel('Password', { exact: true })).toBeVisible();
}

export function expectSignedIn(page: Page, { email }: User): Promise<void> {
  return expect(page.getByRole('banner').first()).toContainText(email);
}

export async function submitForm(page: Page, { email, password }: User): Promise<void> {
  await page.getByLabel('Username or email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.getByRole('button', { name: 'Sign In' }).click();
}

export async function signIn(page: Page, user: User, address = '/settings'): Promise<Tokens> {
  const reply = page.waitForResponse(TOKEN_ENDPOINT);
  await page.goto(address, { waitUntil: 'commit' });
  await submitForm(page, user);
  await expectSignedIn(page, user);
  return (await (await reply).json()) as Tokens;
}

/** Collects the addresses that the whole page loads from now on. */
export function watchPageLoads(page: Page): string[] {
  const loads: string[] = [];
  page.on('request', (request) => {
    if (request.isNavigationRequest() && request.frame() === page.mainFrame()) loads.push(request.url());
  });
  return loads;
}

/** Searches in the top bar, expects the API to accept the call, and resolves to it. */
export async function expectApiAccepts(page: Page): Promise<Request> {
  const query = crypto.randomUUID();
  const reply = page.waitForResponse(`**/api/flags/search/${query}`);
  await page.getByPlaceholder('Search by Id or Name').fill(query);
  expect((await reply).status()).toBe(200);
  return (await reply).request();
}

export function bearer(token: string): { authorization: string } {
  return { authorization: `Bearer ${token}` };
}

export { expect };
