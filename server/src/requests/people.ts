import type { Role } from '@halyard/shared-auth/permissions';
import type { Database } from '../database/tables';
import { REVIEWER_ROLES } from './store';

export interface Person {
  userId: string;
  /** Empty when the identity provider gave none. */
  email: string;
  role: Role;
}

/** The project's members who can still sign in. */
export function listPeople(db: Database, projectId: string): Promise<Person[]> {
  return db
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'members.userId')
    .select(['userId', 'email', 'role'])
    .where('projectId', '=', projectId)
    .where('deactivatedAt', 'is', null)
    .orderBy('seq')
    .execute();
}

export async function findPerson(db: Database, projectId: string, userId: string): Promise<Person | undefined> {
  return (await listPeople(db, projectId)).find((person) => person.userId === userId);
}

export async function listOtherReviewers(db: Database, projectId: string, userId: string): Promise<Person[]> {
  const people = await listPeople(db, projectId);
  return people.filter((person) => person.userId !== userId && REVIEWER_ROLES.includes(person.role));
}
