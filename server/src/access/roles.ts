import { refusal, type Action, type Role } from '@halyard/shared-auth/permissions';
import type { AliasedSelectQueryBuilder } from 'kysely';
import type { Database } from '../database/tables';
import { HttpError } from '../http/errors';
import type { Actor } from '../users/actor';

/** The one source of an actor's roles. Join it to a query to keep that within the actor's projects. */
export function rolesOf(
  db: Database,
  actor: Actor,
): AliasedSelectQueryBuilder<{ projectId: string; role: Role }, 'roles'> {
  return db.selectFrom('members').select(['projectId', 'role']).where('userId', '=', actor.userId).as('roles');
}

export async function findRole(db: Database, actor: Actor, projectId: string): Promise<Role | undefined> {
  const query = db.selectFrom(rolesOf(db, actor)).select('role').where('projectId', '=', projectId);
  return (await query.executeTakeFirst())?.role;
}

/** Everyone who has a role in the project. */
export async function listAudience(db: Database, projectId: string): Promise<string[]> {
  const members = await db.selectFrom('members').select('userId').where('projectId', '=', projectId).execute();
  return members.map(({ userId }) => userId);
}

export function requirePermission(role: Role, action: Action): void {
  const reason = refusal(role, action);
  if (reason !== undefined) throw new HttpError(403, reason);
}
