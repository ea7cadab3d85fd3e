import { randomUUID } from 'node:crypto';
import type { Database } from '../database/tables';

interface Login {
  issuer: string;
  subject: string;
}

interface Profile {
  email: string;
  name: string;
}

/** Gives our id for a provider's subject. The first visit creates the user; later ones keep the profile current. */
export async function saveUser(db: Database, login: Login, profile: Profile): Promise<string> {
  const user = await db
    .selectFrom('identities')
    .innerJoin('users', 'users.id', 'identities.userId')
    .select(['users.id', 'email', 'name'])
    .where('issuer', '=', login.issuer)
    .where('subject', '=', login.subject)
    .executeTakeFirst();
  if (!user) return (await insertUser(db, login, profile)) ?? saveUser(db, login, profile);

  if (user.email !== profile.email || user.name !== profile.name) {
    await db.updateTable('users').set(profile).where('id', '=', user.id).execute();
  }
  return user.id;
}

/** Gives undefined when another request was first: a console makes several at once right after sign-in. */
function insertUser(db: Database, { issuer, subject }: Login, profile: Profile): Promise<string | undefined> {
  return db.transaction().execute(async (tx) => {
    const id = randomUUID();
    await tx
      .insertInto('users')
      .values({ id, ...profile })
      .execute();
    const { numInsertedOrUpdatedRows } = await tx
      .insertInto('identities')
      .values({ issuer, subject, userId: id })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    if (numInsertedOrUpdatedRows) return id;
    await tx.deleteFrom('users').where('id', '=', id).execute();
    return undefined;
  });
}

export async function findOtherIssuer(db: Database, issuer: string): Promise<string | undefined> {
  const row = await db.selectFrom('identities').select('issuer').where('issuer', '!=', issuer).limit(1).execute();
  return row[0]?.issuer;
}
