import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect } from '@playwright/test';
import { findProgram } from '../../scripts/find-program';
import { freePort } from '../../scripts/free-port';

export interface Mail {
  subject: string;
  text: string;
}

export interface Mailpit {
  /** For the server's `SMTP_URL`. */
  smtpUrl: string;
  /** The newest mail to this address; waits for one to arrive. */
  mailTo(address: string): Promise<Mail>;
  stop(): Promise<void>;
}

function findMailpit(): string {
  const { MAILPIT_PATH } = process.env;
  const path = MAILPIT_PATH ?? findProgram('mailpit');
  if (!path) throw new Error('Mailpit is not on PATH. Install it (conda-forge has it), or set MAILPIT_PATH.');
  if (!existsSync(path)) throw new Error(`MAILPIT_PATH is ${path}, but there is no such file.`);
  return path;
}

/** Starts a real mail server that listens on loopback only, keeps what it receives and passes nothing on. */
export async function startMailpit(): Promise<Mailpit> {
  const [smtp, web] = (await Promise.all([freePort(), freePort()])).map((port) => `127.0.0.1:${port}`) as [
    string,
    string,
  ];
  const options = ['--smtp', smtp, '--listen', web, '--disable-version-check', '--smtp-disable-rdns', '--quiet'];
  // The developer's own Mailpit settings could relay a test's mail.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('MP_')));
  const child = spawn(findMailpit(), options, { env, stdio: ['ignore', 'ignore', 'inherit'] });

  async function stop(): Promise<void> {
    if (child.kill()) await once(child, 'exit');
  }

  async function get<Reply>(path: string): Promise<Reply> {
    const response = await fetch(`http://${web}/api/v1/${path}`);
    if (!response.ok) throw new Error(`Mailpit answered ${response.status} to ${path}.`);
    return (await response.json()) as Reply;
  }

  async function mailTo(address: string): Promise<Mail> {
    const search = `search?query=${encodeURIComponent(`to:${address}`)}`;
    const newestId = async (): Promise<string> =>
      (await get<{ messages: { ID: string }[] }>(search)).messages[0]?.ID ?? '';
    await expect.poll(newestId, { message: `a mail to ${address}` }).not.toBe('');
    const { Subject, Text } = await get<{ Subject: string; Text: string }>(`message/${await newestId()}`);
    return { subject: Subject, text: Text };
  }

  try {
    await expect(() => get('messages'), 'Mailpit starts').toPass({ timeout: 30_000 });
  } catch (error) {
    await stop();
    throw error;
  }
  return { smtpUrl: `smtp://${smtp}`, mailTo, stop };
}
