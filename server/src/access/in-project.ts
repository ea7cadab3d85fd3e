import type { ChangeEvent } from '@halyard/shared-api/schemas';
import type { Role } from '@halyard/shared-auth/permissions';
import type { Database } from '../database/tables';
import type { Deps } from '../deps';
import { MAX_LISTED_FLAGS } from '../evaluation/snapshots';
import type { Cause } from '../history/store';
import { notFound } from '../http/errors';
import type { StreamOrder } from '../live/streams';
import type { Actor } from '../users/actor';
import { findRole } from './roles';

export type ProjectChange = Extract<ChangeEvent, { projectId: string }>;

/** A transaction that has a project to itself. */
export interface Write {
  /** Use this for every query: on SQLite, one made through `deps.db` would wait for this transaction for ever. */
  tx: Database;
  projectId: string;
  actor: Actor;
  /** Goes into the history of all that this write changes. */
  cause?: Cause;
  /** Once committed, brings evaluation up to date and tells the members' consoles. */
  announce: (change: ProjectChange) => void;
  /** Once committed, tells the actor's own consoles of a change that nobody else can see. */
  announceToActor: (change: ProjectChange) => void;
}

export interface MemberWrite extends Write {
  role: Role;
  /** A second person has agreed to just this change. Set it nowhere else: it opens environments that need approval. */
  approved?: true;
}

/** Something in a project, by its id. A flag goes by its `flagId` or by a record's `id`. */
export interface Target {
  subject: 'project' | 'environment' | 'flag' | 'segment';
  id: string;
}

/** Runs a member's write in the target's project. The role is read under the lock, so it holds until the commit. */
export async function inProject<T>(
  deps: Deps,
  actor: Actor,
  target: Target,
  work: (write: MemberWrite) => Promise<T>,
): Promise<T> {
  const projectId = await findProjectId(deps.db, target);
  if (projectId === undefined) throw notFound(target.subject);
  return lockProject(deps, actor, projectId, async (write) => {
    const role = await findRole(write.tx, actor, projectId);
    if (role === undefined) throw notFound(target.subject);
    return work({ ...write, role });
  });
}

/** Runs a write and checks no role. It is for writes that no member's request is behind; all others go through `inProject`. */
export function lockProject<T>(
  deps: Deps,
  actor: Actor,
  projectId: string,
  work: (write: Write) => Promise<T>,
): Promise<T> {
  // The row lock orders writes across servers; the queue makes this server announce its own in that same order.
  return deps.writes.run(projectId, async () => {
    const { result, show } = await deps.db.transaction().execute(async (tx) => {
      const locked = await tx
        .updateTable('projects')
        .set((eb) => ({ revision: eb('revision', '+', 1) }))
        .where('id', '=', projectId)
        .returning('revision')
        .executeTakeFirst();

      const flagIds = new Set<string>();
      let project = false;
      const orders: StreamOrder[] = [];
      const result = await work({
        tx,
        projectId,
        actor,
        announce(change) {
          if (change.type === 'flag') flagIds.add(change.flagId);
          else project = true;
        },
        announceToActor: (event) => orders.push({ kind: 'publish', event, userIds: [actor.userId] }),
      });

      // All is read before the commit, so that nothing can fail between the commit and evaluation seeing it.
      const listed = flagIds.size > MAX_LISTED_FLAGS ? null : [...flagIds];
      const write = { revision: locked?.revision ?? 0, flagIds: listed, project };
      return { result, show: await deps.cluster.share(tx, projectId, write, orders) };
    });
    show();
    return result;
  });
}

/** Needs no lock, since nothing ever moves to another project. */
async function findProjectId(db: Database, { subject, id }: Target): Promise<string | undefined> {
  if (subject === 'project') return id;
  const query =
    subject !== 'flag'
      ? db.selectFrom(`${subject}s`).select('projectId').where('id', '=', id)
      : db
          .selectFrom('flags')
          .select('projectId')
          .where((eb) =>
            eb(
              'id',
              '=',
              eb.fn.coalesce(eb.selectFrom('records').select('flagId').where('records.id', '=', id), eb.val(id)),
            ),
          );
  return (await query.executeTakeFirst())?.projectId;
}
