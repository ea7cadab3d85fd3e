import { spawn } from 'node:child_process';
import { once } from 'node:events';

// Text, so that it runs under plain Node as the real server does, with no loader in the process.
const PROGRAM = `
  const body = Buffer.alloc(Number(process.argv[1]), 'x');
  const headers = { 'content-type': 'application/json', 'content-length': body.length };
  const server = require('node:http').createServer((_, response) => response.writeHead(200, headers).end(body));
  server.listen(0, '127.0.0.1', () => console.log(String(server.address().port)));
`;

/** The ceiling: node:http sending a constant body of this size. */
export async function startBare(bytes: number): Promise<{ origin: string; stop: () => void }> {
  const child = spawn(process.execPath, ['-e', PROGRAM, String(bytes)], { stdio: ['ignore', 'pipe', 'inherit'] });
  const [port] = (await once(child.stdout, 'data')) as [Buffer];
  return { origin: `http://127.0.0.1:${port.toString().trim()}`, stop: () => void child.kill() };
}
