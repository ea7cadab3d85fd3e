import type { AreaLink, DeployedArea } from '@halyard/shared-api/schemas';
import type { RunningArea } from '@halyard/shared-ui';
import type { Area, LoadComponent } from '@halyard/shared-ui/contract';
import type { ComponentType } from 'react';
import { matchRoutes } from 'react-router-dom';

const LOAD_TIMEOUT_MS = 10_000;

/** A host that hangs would otherwise leave a spinner for ever. */
function inTime<Value>(loading: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('It took too long to load.')), LOAD_TIMEOUT_MS);
    void loading.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** The areas of this deployment: which one owns what, and their code, loaded once when first needed. */
export class Areas {
  readonly running: DeployedArea[];
  readonly links: AreaLink[];
  /** React needs the same promise at each render, a failed one too, until `forgetFailures`. */
  private readonly loads = new Map<unknown, Promise<unknown>>();
  private readonly failures = new Set<unknown>();

  constructor(
    deployed: DeployedArea[],
    private readonly loadCode: (area: RunningArea) => Promise<Area>,
  ) {
    this.running = deployed.map((area) => ({
      ...area,
      url: new URL(area.url.replace(/\/?$/, '/'), location.origin).href,
    }));
    this.links = deployed.flatMap(({ links }) => links).sort((a, b) => a.order - b.order);
  }

  ownerOf(pathname: string): DeployedArea | undefined {
    const prefix = pathname.split('/', 2).join('/').toLowerCase();
    return this.running.find(({ routes }) => routes.includes(prefix));
  }

  providerOf(slot: string): DeployedArea | undefined {
    return this.running.find(({ slots }) => slots.provides.includes(slot));
  }

  code(area: DeployedArea): Promise<Area> {
    return this.once(area, () => this.loadCode(area));
  }

  component<Props>(load: LoadComponent<Props>): Promise<ComponentType<Props>> {
    return this.once(load, load);
  }

  forgetFailures(): void {
    for (const key of this.failures) this.loads.delete(key);
    this.failures.clear();
  }

  /** Starts on the page at this address, and on the areas that fill its area's slots. */
  prefetchPage(pathname: string): void {
    const owner = this.ownerOf(pathname);
    if (!owner) return;
    const providers = owner.slots.uses.flatMap((slot) => this.providerOf(slot) ?? []);
    const page = this.code(owner).then(({ routes }) => {
      const patterns = Object.entries(routes).map(([path, load]) => ({ path, load }));
      const load = matchRoutes(patterns, pathname)?.[0]?.route.load;
      return load && this.component(load);
    });
    void Promise.allSettled([page, ...providers.map((provider) => this.code(provider))]);
  }

  /** Fetches each area's entry, a few kilobytes, so that a later click waits for its page alone. */
  prefetchAll(): void {
    void Promise.allSettled(this.running.map((area) => this.code(area)));
  }

  private once<Value>(key: unknown, load: () => Promise<Value>): Promise<Value> {
    const known = this.loads.get(key);
    if (known) return known as Promise<Value>;
    const loading = inTime(load());
    loading.catch(() => this.failures.add(key));
    this.loads.set(key, loading);
    return loading;
  }
}
