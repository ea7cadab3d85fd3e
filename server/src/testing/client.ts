import type { Environment, Flag, FlagStatus, InviteResult, Project, SaveFlag } from '@halyard/shared-api/schemas';
import type { Role } from '@halyard/shared-auth/permissions';

export interface Reply {
  status: number;
  headers: Headers;
  body: unknown;
}

/** One caller of a test server's API, over real HTTP. Paths are relative to /api. */
export class Client {
  constructor(
    private readonly origin: () => string,
    private readonly user?: { email: string; token: string },
  ) {}

  get email(): string {
    return this.user?.email ?? '';
  }

  fetch(
    path: string,
    init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
  ): Promise<Response> {
    const authorization = this.user ? `Bearer ${this.user.token}` : '';
    return fetch(`${this.origin()}/api${path}`, { ...init, headers: { authorization, ...init.headers } });
  }

  /** Sends text and bytes as they are, and any other payload as JSON. */
  async call(method: string, path: string, payload?: unknown, headers: Record<string, string> = {}): Promise<Reply> {
    const raw = typeof payload === 'string' || payload instanceof Blob;
    const response = await this.fetch(path, {
      method,
      body: raw ? payload : JSON.stringify(payload),
      headers: { ...(payload !== undefined && { 'content-type': 'application/json' }), ...headers },
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, body: text === '' ? undefined : JSON.parse(text) };
  }

  /** The body of a call that must succeed. */
  async ok<T>(method: string, path: string, payload?: unknown, headers?: Record<string, string>): Promise<T> {
    const { status, body } = await this.call(method, path, payload, headers);
    if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
    return body as T;
  }

  /** A project with the environments Staging and Production, the second one protected. */
  async createProject(name = 'Shop'): Promise<{ project: Project; staging: Environment; production: Environment }> {
    const project = await this.ok<Project>('POST', '/projects', { name });
    const staging = await this.createEnvironment(project, 'Staging');
    return { project, staging, production: await this.createEnvironment(project, 'Production', true) };
  }

  createEnvironment({ projectId }: Project, name: string, protect = false): Promise<Environment> {
    return this.ok('POST', '/projects/environment', { name, protect, projectId, environmentId: null });
  }

  async createFlag(
    { environmentId }: Environment,
    name: string,
    { enabled, ...fields }: SaveFlag & { enabled?: boolean } = {},
  ): Promise<Flag> {
    const payload = { name, environmentId, id: null, flagId: null, percentage: 100, tags: [], ...fields };
    const flag = await this.ok<Flag>('POST', '/flags', payload);
    return enabled ? this.ok('PUT', '/flags/enable', { id: flag.id, enabled }) : flag;
  }

  /** Gives the path that accepts the invitation. */
  async invite(projectId: string, email: string, role?: Role): Promise<string> {
    const { joinUrl } = await this.ok<InviteResult>('POST', '/projects/invite', { email, projectId, role });
    return `/projects${new URL(joinUrl).pathname}`;
  }

  /** Asks as an application does. `rest` is the part of the address after the environment's id. */
  evaluate(
    { environmentId, apiKey }: Environment,
    rest = '',
    headers: Record<string, string> = {},
  ): Promise<FlagStatus | FlagStatus[]> {
    return this.ok('GET', `/flags/status/environment/${environmentId}${rest}`, undefined, {
      'api-key': apiKey,
      ...headers,
    });
  }
}

/** For `toMatchObject`: a reply that refuses with this status, and has this text in its detail. */
export function refused(status: number, detail = ''): object {
  return { status, body: { status, detail: expect.stringContaining(detail) as unknown } };
}
