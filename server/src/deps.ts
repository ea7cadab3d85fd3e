import type { FastifyBaseLogger } from 'fastify';
import { Counts } from './analytics/counts';
import { Cluster } from './cluster/cluster';
import type { Config } from './config';
import { openDatabase } from './database/open';
import type { Database } from './database/tables';
import { FailedKeys } from './evaluation/failed-keys';
import { Snapshots } from './evaluation/snapshots';
import { Streams } from './live/streams';
import { Outbox } from './mail/outbox';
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
  cluster: Cluster;
  failedKeys: FailedKeys;
  outbox: Outbox;
}

export async function openDeps(config: Config, log: FastifyBaseLogger): Promise<Deps> {
  const db = await openDatabase(config, log);
  const state = { db, writes: new Queues(), snapshots: new Snapshots(), streams: new Streams() };
  const cluster = new Cluster(state, config.databaseUrl, log);
  const deps = {
    ...state,
    config,
    cluster,
    counts: new Counts(db, log),
    failedKeys: new FailedKeys(),
    outbox: new Outbox(config.smtp, log),
  };
  try {
    await cluster.start();
    return deps;
  } catch (error) {
    await closeDeps(deps);
    throw error;
  }
}

export async function closeDeps({ cluster, counts, outbox, db }: Deps): Promise<void> {
  await Promise.all([cluster.close(), counts.close(), outbox.close()]);
  await db.destroy();
}
