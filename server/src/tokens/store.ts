import type { Token } from '@halyard/shared-api/schemas';
import type { Insertable, Selectable } from 'kysely';
import type { Database, Tables } from '../database/tables';

export type StoredToken = Selectable<Tables['tokens']>;
/** Whose tokens: a user's, or an area's. */
export type Holder = Pick<StoredToken, 'kind' | 'scope'>;

/** Newest first. */
export function listTokens(db: Database, holder: Holder): Promise<Token[]> {
  return db
    .selectFrom('tokens')
    .select(['id as tokenId', 'name', 'createdAt', 'expiresAt', 'lastUsedAt'])
    .where((eb) => eb.and(holder))
    .orderBy('seq', 'desc')
    .execute();
}

export function findToken(db: Database, secretHash: string): Promise<StoredToken | undefined> {
  return db.selectFrom('tokens').selectAll().where('secretHash', '=', secretHash).executeTakeFirst();
}

export async function insertToken(tx: Database, token: Insertable<Tables['tokens']>): Promise<void> {
  await tx.insertInto('tokens').values(token).execute();
}

export async function markTokenUsed(db: Database, id: string, lastUsedAt: string): Promise<void> {
  await db.updateTable('tokens').set({ lastUsedAt }).where('id', '=', id).execute();
}

export type TokenChoice = (Holder & { id: string }) | { createdBy: string };

export function deleteTokens(tx: Database, which: TokenChoice): Promise<StoredToken[]> {
  return tx
    .deleteFrom('tokens')
    .where((eb) => eb.and(which))
    .returningAll()
    .execute();
}
