import type { ProjectUser } from '@halyard/shared-api/schemas';
import type { Role } from '@halyard/shared-auth/permissions';
import type { Database } from '../database/tables';

export type Member = ProjectUser & { projectId: string };

/** Oldest first. */
export function listMembers(db: Database, projectIds: string[]): Promise<Member[]> {
  return db
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'members.userId')
    .select(['members.id as projectUserId', 'projectId', 'userId', 'name', 'email', 'role'])
    .where('projectId', 'in', projectIds)
    .orderBy('seq')
    .execute();
}

export async function insertMember(
  tx: Database,
  member: { id: string; projectId: string; userId: string; role: Role },
): Promise<void> {
  await tx.insertInto('members').values(member).execute();
}

export async function updateMember(tx: Database, id: string, role: Role): Promise<void> {
  await tx.updateTable('members').set({ role }).where('id', '=', id).execute();
}

export async function deleteMember(tx: Database, id: string): Promise<void> {
  await tx.deleteFrom('members').where('id', '=', id).execute();
}
