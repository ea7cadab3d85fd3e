import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '../../scripts/find-program';

const IDENTITIES = 10_000;

export interface Ask {
  path: string;
  credential: [header: string, value: string];
  /** Makes it a POST. */
  body?: string;
}

/** A server, and how to ask it about the nth user. */
export interface Target {
  origin: string;
  ask: (user: number) => Ask;
}

export const identity = (user: number): string => `user-${user}`;

export async function send({ origin, ask }: Target, user: number): Promise<string> {
  const { path, credential, body } = ask(user);
  const headers: [string, string][] = body ? [credential, ['content-type', 'application/json']] : [credential];
  const response = await fetch(origin + path, { method: body ? 'POST' : 'GET', headers, body });
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  return response.text();
}

/** Loads the target from 32 connections, as a different user each time. One failed request fails the run. */
export async function load(target: Target, seconds: number): Promise<{ requests: number; perSecond: number }> {
  const wrk = findProgram('wrk');
  if (!wrk) throw new Error('wrk is not on PATH. Install it (on Debian: apt install wrk).');
  const folder = await mkdtemp(join(tmpdir(), 'halyard-wrk-'));
  const lines = Array.from({ length: IDENTITIES }, (_, user) => {
    const { path, credential, body } = target.ask(user);
    return [body ? 'POST' : 'GET', path, ...credential, body ?? ''].join('\t');
  });
  try {
    await writeFile(join(folder, 'requests'), lines.join('\n'));
    const script = join(import.meta.dirname, 'requests.lua');
    const settings = ['-t1', '-c32', `-d${seconds}s`, '--timeout=30s', `--script=${script}`];
    const { stdout } = await promisify(execFile)(wrk, [...settings, target.origin, '--', join(folder, 'requests')]);
    const [requests = 0, microseconds = 0, failed] = /RESULT (.*)/.exec(stdout)?.[1]?.split(' ').map(Number) ?? [];
    if (failed !== 0) throw new Error(`Requests to ${target.origin} failed:\n${stdout}`);
    return { requests, perSecond: requests / (microseconds / 1e6) };
  } finally {
    await rm(folder, { recursive: true });
  }
}
