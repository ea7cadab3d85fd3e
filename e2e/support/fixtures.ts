import { test as base, expect, type BrowserContext, type Page } from '@playwright/test';
import { apiFor, type Api } from './api';
import { BrowserProblems } from './browser-problems';
import { startServer, type Server, type Settings } from './server';
import { OWNER, signIn } from './sign-in';

interface Fixtures {
  /** The server's extra settings: `test.use({ settings: { SMTP_URL } })`. */
  settings: Settings;
  /** A server of this test's own, with no data. Addresses in `page.goto` are relative to it. */
  server: Server;
  /** The API as owner@example.com, who is also whom `signIn(page)` signs in. */
  api: Api;
  apiAs: (email: string) => Api;
  /** Signs in another person, in a browser profile of their own. */
  openAs: (email: string, address?: string) => Promise<Page>;
  /** Fails the test at its end, unless it allowed each problem that came up. */
  problems: BrowserProblems;
}

export const test = base.extend<Fixtures>({
  settings: [{}, { option: true }],

  server: async ({ settings }, provide, testInfo) => {
    const server = await startServer(settings);
    await provide(server);
    await server.remove();
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach('server output', { body: server.output() });
  },

  baseURL: ({ server }, provide) => provide(server.url),
  apiAs: ({ server }, provide) => provide((email) => apiFor(server.url, email)),
  api: ({ apiAs }, provide) => provide(apiAs(OWNER)),

  problems: async ({ server }, provide) => {
    const problems = new BrowserProblems();
    problems.allowOrigin(server.url);
    await provide(problems);
    expect(problems.unexpected(), 'problems in the browser').toEqual([]);
  },

  context: async ({ context, problems }, provide) => {
    problems.watch(context);
    await provide(context);
  },

  openAs: async ({ browser, problems }, provide) => {
    const contexts: BrowserContext[] = [];
    await provide(async (email, address) => {
      const context = await browser.newContext();
      contexts.push(context);
      problems.watch(context);
      const page = await context.newPage();
      await signIn(page, address, email);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

export { expect };
