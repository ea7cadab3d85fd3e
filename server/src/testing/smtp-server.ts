import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { createInterface } from 'node:readline';

export interface SmtpServer {
  url: string;
  /** `stall` takes the mail's text and then says nothing more. */
  behaviour: 'accept' | 'refuse' | 'hang-up' | 'stall';
  mails: { recipients: string[]; text: string }[];
  /** Resolves when the next client connects. */
  nextConnection(): Promise<unknown>;
  close(): Promise<void>;
}

/** Just enough of a mail server, on a loopback port. */
export async function startSmtpServer(): Promise<SmtpServer> {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    if (smtp.behaviour === 'hang-up') socket.destroy();
    else converse(socket, smtp).catch(() => socket.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const smtp: SmtpServer = {
    url: `smtp://127.0.0.1:${(server.address() as AddressInfo).port}`,
    behaviour: 'accept',
    mails: [],
    nextConnection: () => once(server, 'connection'),
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
  return smtp;
}

async function converse(socket: Socket, smtp: SmtpServer): Promise<void> {
  const say = (line: string): boolean => socket.write(`${line}\r\n`);
  const recipients: string[] = [];
  let lines: string[] | undefined;
  say('220 Ready');
  for await (const line of createInterface({ input: socket, crlfDelay: Infinity })) {
    if (lines && line !== '.') {
      lines.push(line);
    } else if (lines) {
      if (smtp.behaviour === 'stall') continue;
      // Quoted-printable breaks long lines with a trailing "=".
      smtp.mails.push({ recipients, text: lines.join('\n').replaceAll('=\n', '') });
      lines = undefined;
      say('250 Queued');
    } else if (line.startsWith('RCPT TO:')) {
      recipients.push(line.slice('RCPT TO:<'.length, -1));
      say(smtp.behaviour === 'refuse' ? '550 No such user' : '250 OK');
    } else if (line === 'DATA') {
      lines = [];
      say('354 Go on');
    } else {
      say('250 OK');
    }
  }
}
