import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { freePort } from '../../scripts/free-port';

export interface Gate {
  port: number;
  /** `down` refuses connections; `hanging` takes them and never answers. Either way, open ones are dropped. */
  set(state: 'up' | 'down' | 'hanging'): Promise<void>;
}

/** A port that leads to Keycloak's, so that a test can take Keycloak away without paying for another start. */
export async function openGate(target: number): Promise<Gate> {
  const port = await freePort();
  const sockets = new Set<Socket>();
  let hangs = false;

  function keep(socket: Socket): Socket {
    sockets.add(socket);
    return socket.on('error', () => undefined).on('close', () => sockets.delete(socket));
  }

  const server = createServer((socket) => {
    keep(socket);
    if (!hangs) socket.pipe(keep(connect(target, '127.0.0.1'))).pipe(socket);
  });

  const gate: Gate = {
    port,
    async set(state) {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of sockets) socket.destroy();
      await closed;
      hangs = state === 'hanging';
      if (state !== 'down') await once(server.listen(port, '127.0.0.1'), 'listening');
    },
  };
  await gate.set('up');
  return gate;
}
