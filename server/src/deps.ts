import type { FastifyBaseLogger } from 'fastify';
import { Counts } from './analytics/counts';
import type { Config } from './config';
import { openDatabase } from './database/open';
import type { Database } from './database/tables';
import { Snapshots } from './evaluation/snapshots';
import { Streams } from './live/streams';
import { Queues } from './queues';

/** All the state of one running server. Services take it as their first argument. */
export interface Deps {
  config: Config;
  db: Database;
  /** One queue per project. */
  writes: Queues;
  snapshots: Snapshots;
  counts: Counts;
  streams: Streams;
}

export async function openDeps(config: Config, log: FastifyBaseLogger): Promise<Deps> {
  const db = await openDatabase(config, log);
  const snapshots = await Snapshots.load(db);
  return { config, db, writes: new Queues(), snapshots, counts: new Counts(db, log), streams: new Streams() };
}

export async function closeDeps({ counts, db }: Deps): Promise<void> {
  await counts.close();
  await db.destroy();
}
