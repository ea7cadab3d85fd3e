import type { BrowserContext } from '@playwright/test';

/** Collects what no test should cause unawares: console errors and warnings, uncaught errors, third-party requests. */
export class BrowserProblems {
  readonly #origins = new Set<string>();
  readonly #allowed: RegExp[] = [];
  readonly #seen: string[] = [];

  /** Lets problems that match pass, whenever in the test they come. A console message ends with its source's address. */
  allow(...patterns: RegExp[]): void {
    this.#allowed.push(...patterns);
  }

  /** Counts another origin as our own. */
  allowOrigin(url: string): void {
    this.#origins.add(new URL(url).origin);
  }

  watch(context: BrowserContext): void {
    context.on('console', (message) => {
      if (!['error', 'warning'].includes(message.type())) return;
      this.#seen.push(`Console ${message.type()}: ${message.text()} ${message.location().url}`);
    });
    context.on('weberror', (failure) =>
      this.#seen.push(`Uncaught: ${failure.error().stack ?? failure.error().message}`),
    );
    context.on('request', (request) => {
      const { protocol, origin, href } = new URL(request.url());
      if (protocol.startsWith('http') && !this.#origins.has(origin)) this.#seen.push(`Third-party request: ${href}`);
    });
  }

  unexpected(): string[] {
    return this.#seen.filter((problem) => !this.#allowed.some((pattern) => pattern.test(problem)));
  }
}
