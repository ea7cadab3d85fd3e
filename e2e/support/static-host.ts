import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { freePort } from '../../scripts/free-port';

const TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
};

/** The plainest static host there is, on an origin of its own: files, CORS, and index.html for unknown pages. */
export class StaticHost {
  /** Folders by the path that they are served under, such as "/v2/". */
  readonly folders = new Map<string, string>();
  /** Texts by their path; they win over the folders. */
  readonly files = new Map<string, string>();
  /** Takes requests and never answers. */
  hangs = false;
  readonly origin: string;
  private readonly server = createServer((request, response) => void this.answer(request, response));

  private constructor(private readonly port: number) {
    this.origin = `http://127.0.0.1:${port}`;
  }

  static async open(): Promise<StaticHost> {
    const host = new StaticHost(await freePort());
    await host.start();
    return host;
  }

  /** Returns the folder's address. */
  serve(path: `/${string}`, folder: string): string {
    this.folders.set(path, folder);
    return this.origin + path;
  }

  async start(): Promise<void> {
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
  }

  async stop(): Promise<void> {
    const closed = new Promise((done) => this.server.close(done));
    this.server.closeAllConnections();
    await closed;
  }

  private async read(path: string): Promise<string | Buffer | undefined> {
    const [prefix, folder] = [...this.folders].find(([candidate]) => path.startsWith(candidate)) ?? [];
    if (this.files.has(path) || prefix === undefined || folder === undefined) return this.files.get(path);
    return readFile(join(folder, path.slice(prefix.length))).catch(() => undefined);
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (this.hangs) return;
    const { pathname } = new URL(request.url ?? '/', this.origin);
    const path = extname(pathname) ? pathname : '/index.html';
    const body = await this.read(path);
    response.writeHead(body === undefined ? 404 : 200, {
      'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
      'access-control-allow-origin': '*',
      'cache-control': 'no-store',
    });
    response.end(body);
  }
}
