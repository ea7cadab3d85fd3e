// An OWNER can lift approval alone, but not unnoticed.
import { randomUUID } from 'node:crypto';
import type { ApprovalNotice } from '@halyard/shared-api/schemas';
import { lockProject, type Write } from '../access/in-project';
import { rolesOf } from '../access/roles';
import type { Config } from '../config';
import type { Database } from '../database/tables';
import type { Deps } from '../deps';
import { notFound } from '../http/errors';
import type { Mail } from '../mail/send';
import { getProject } from '../projects/store';
import type { Actor } from '../users/actor';
import { addressTo } from './mails';
import { listOtherReviewers } from './people';

/** Leaves each of the other reviewers a notice, and gives the mail to post after the commit. */
export async function tellOfLifting(
  config: Config,
  { tx, projectId, actor }: Write,
  environmentName: string,
): Promise<Mail[]> {
  const reviewers = await listOtherReviewers(tx, projectId, actor.userId);
  const notice = { projectId, environmentName, liftedBy: actor.label, liftedAt: new Date().toISOString() };
  for (const { userId } of reviewers) {
    await tx
      .insertInto('approvalNotices')
      .values({ ...notice, id: randomUUID(), userId })
      .execute();
  }
  const { name } = await getProject(tx, actor, projectId);
  return addressTo(reviewers, `Approval lifted: ${environmentName} in ${name}`, [
    `${actor.label} has lifted the need for approval from ${environmentName}, in the project "${name}".`,
    'An ADMIN or OWNER can now change its flags alone. Any of them can turn approval on again, by editing the environment:',
    `${config.publicUrl}/projects/${projectId}`,
  ]);
}

/** Newest first. */
export function listNotices(db: Database, actor: Actor): Promise<ApprovalNotice[]> {
  return db
    .selectFrom('approvalNotices as notices')
    .innerJoin(rolesOf(db, actor), 'roles.projectId', 'notices.projectId')
    .innerJoin('projects', 'projects.id', 'notices.projectId')
    .select(['notices.id as noticeId', 'notices.projectId', 'projects.name as projectName'])
    .select(['environmentName', 'liftedBy', 'liftedAt'])
    .where('userId', '=', actor.userId)
    .orderBy('notices.seq', 'desc')
    .execute();
}

export async function dismissNotice(deps: Deps, actor: Actor, id: string): Promise<void> {
  const notice = (await listNotices(deps.db, actor)).find(({ noticeId }) => noticeId === id);
  if (!notice) throw notFound('notice');
  await lockProject(deps, actor, notice.projectId, async ({ tx, projectId, announceToActor }) => {
    await tx.deleteFrom('approvalNotices').where('id', '=', id).execute();
    announceToActor({ type: 'project', projectId });
  });
}
