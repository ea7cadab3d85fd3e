import semverLessThan from 'semver/functions/lt.js';
import { StartError } from '../start-error';
import type { Engine } from './engine';
import { createTables } from './migrations/001-create-tables';
import { keepPreviousApiKey } from './migrations/002-keep-previous-api-key';
import { addTokensAndReleases } from './migrations/003-add-tokens-and-releases';
import { tieTokensToEnvironments } from './migrations/004-tie-tokens-to-environments';
import { addTargeting } from './migrations/005-add-targeting';
import { addApprovalAndCauses } from './migrations/006-add-approval-and-causes';
import { addChangeRequests } from './migrations/007-add-change-requests';
import { addWebhooks } from './migrations/008-add-webhooks';
import { addSchedules } from './migrations/009-add-schedules';
import type { Database } from './tables';

interface Migration {
  /** The oldest server that can use the database afterwards. It rises only when a migration removes something. */
  oldestServer: string;
  apply: (tx: Database, engine: Engine) => Promise<void>;
}

/** A migration's version is its place in this list: only append, and never edit one that was released. */
const MIGRATIONS: Migration[] = [
  { oldestServer: '1.0.0', apply: createTables },
  { oldestServer: '1.0.0', apply: keepPreviousApiKey },
  { oldestServer: '1.0.0', apply: addTokensAndReleases },
  { oldestServer: '1.0.0', apply: tieTokensToEnvironments },
  { oldestServer: '1.0.0', apply: addTargeting },
  { oldestServer: '1.0.0', apply: addApprovalAndCauses },
  { oldestServer: '1.0.0', apply: addChangeRequests },
  { oldestServer: '1.0.0', apply: addWebhooks },
  { oldestServer: '1.0.0', apply: addSchedules },
];

/**
 * Applies the missing migrations, all or none. Kysely's own migrator would not do: it uses no transaction on SQLite,
 * and it refuses any database that a newer server has touched, which rules out rolling upgrades.
 */
export async function migrate(db: Database, engine: Engine, serverVersion: string): Promise<void> {
  await db.transaction().execute(async (tx) => {
    await engine.lockSchema(tx);
    await tx.schema
      .createTable('migrations')
      .ifNotExists()
      .addColumn('version', 'integer', (column) => column.primaryKey())
      .addColumn('oldestServer', 'text', (column) => column.notNull())
      .addColumn('appliedAt', 'text', (column) => column.notNull())
      .execute();

    const latest = await tx.selectFrom('migrations').selectAll().orderBy('version', 'desc').executeTakeFirst();
    if (latest && semverLessThan(serverVersion, latest.oldestServer)) {
      throw new StartError(
        `The database ${engine.source} needs Halyard ${latest.oldestServer} or later, and this is ${serverVersion}.`,
      );
    }

    let version = latest?.version ?? 0;
    for (const { oldestServer, apply } of MIGRATIONS.slice(version)) {
      await apply(tx, engine);
      version += 1;
      await tx
        .insertInto('migrations')
        .values({ version, oldestServer, appliedAt: new Date().toISOString() })
        .execute();
    }
  });
}
