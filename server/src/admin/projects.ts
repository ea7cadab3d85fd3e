import { randomUUID } from 'node:crypto';
import { lockProject } from '../access/in-project';
import type { PlacedFlag } from '../cli/choose-flags';
import { CommandError } from '../cli/command';
import type { Database } from '../database/tables';
import type { Deps } from '../deps';
import { changeRecord } from '../flags/changes';
import { findRecords } from '../flags/record-store';
import { addEvent } from '../history/store';
import { notFound } from '../http/errors';
import { insertMember, listMembers, updateMember } from '../members/store';
import type { Actor } from '../users/actor';
import type { Account } from './users';

/** Oldest first, each with its owners who are not deactivated. */
export async function listProjects(db: Database): Promise<{ id: string; name: string; owners: string[] }[]> {
  const projects = await db.selectFrom('projects').select(['id', 'name']).orderBy('seq').execute();
  const owners = await db
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'members.userId')
    .select(['projectId', 'email', 'name'])
    .where('role', '=', 'OWNER')
    .where('deactivatedAt', 'is', null)
    .execute();
  return projects.map((project) => ({
    ...project,
    owners: owners.filter(({ projectId }) => projectId === project.id).map(({ email, name }) => email || name),
  }));
}

/** The records, in all projects, of the flags with this key or id. */
export function findPlacedFlags(db: Database, flag: string): Promise<PlacedFlag[]> {
  return db
    .selectFrom('records')
    .innerJoin('flags', 'flags.id', 'records.flagId')
    .innerJoin('environments', 'environments.id', 'records.environmentId')
    .innerJoin('projects', 'projects.id', 'flags.projectId')
    .select(['records.id', 'flagId', 'key', 'environmentId', 'flags.projectId'])
    .select(['projects.name as projectName', 'environments.name as environmentName'])
    .where((eb) => eb('key', '=', flag).or('flagId', '=', flag.toLowerCase()))
    .orderBy('records.seq')
    .execute();
}

export function switchOff(deps: Deps, actor: Actor, { projectId, id }: PlacedFlag): Promise<void> {
  return lockProject(deps, actor, projectId, async (write) => {
    const [record] = await findRecords(write.tx, id);
    if (!record) throw notFound('flag');
    // Whoever can open the database has an owner's power already.
    await changeRecord({ ...write, role: 'OWNER' }, record, { enabled: false });
  });
}

export function addOwner(deps: Deps, actor: Actor, projectId: string, user: Account): Promise<void> {
  if (user.deactivatedAt !== null) throw new CommandError(`${user.label} is deactivated, and so cannot own a project.`);
  return lockProject(deps, actor, projectId, async (write) => {
    const { tx } = write;
    if (!(await tx.selectFrom('projects').select('id').where('id', '=', projectId).executeTakeFirst())) {
      throw new CommandError(`There is no project with the id ${projectId}. "halyard admin projects" lists them.`);
    }
    const member = (await listMembers(tx, [projectId])).find(({ userId }) => userId === user.id);
    if (member?.role === 'OWNER') return;

    const id = member?.projectUserId ?? randomUUID();
    if (member) await updateMember(tx, id, 'OWNER');
    else await insertMember(tx, { id, projectId, userId: user.id, role: 'OWNER' });
    const after = { userId: user.id, label: user.label, role: 'OWNER' };
    const before = member ? { ...after, role: member.role } : null;
    await addEvent(write, { subject: 'member', subjectId: id, before, after });
    write.announce({ type: 'project', projectId });
  });
}
