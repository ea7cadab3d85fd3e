import type { FastifyBaseLogger } from 'fastify';
import { PostgresDialect, sql } from 'kysely';
import type { Pool } from 'pg';
import type { Engine } from './engine';

/** Any number that other programs in the same database are unlikely to lock: "HALY" in ASCII. */
const SCHEMA_LOCK = 0x48414c59;

export function postgres(url: string, log: FastifyBaseLogger): Engine {
  return {
    dialect: new PostgresDialect({ pool: () => connect(url, log) }),
    source: 'at DATABASE_URL',
    addSeq: (table) => table.addColumn('seq', 'bigint', (column) => column.generatedByDefaultAsIdentity().primaryKey()),
    lockSchema: (tx) => sql`select pg_advisory_xact_lock(${SCHEMA_LOCK})`.execute(tx),
  };
}

async function connect(connectionString: string, log: FastifyBaseLogger): Promise<Pool> {
  const { default: pg } = await import('pg');
  // pg gives bigint as text by default; ours are counts and times, which a number holds exactly.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);

  const pool = new pg.Pool({ connectionString, types, application_name: 'halyard', connectionTimeoutMillis: 5000 });
  // Without listeners, a lost connection would end the process. One that is in use also fails its query.
  pool.on('error', ({ message }) => log.warn(`Lost an idle database connection: ${message}`));
  pool.on('connect', (client) => client.on('error', () => undefined));
  return pool;
}
