import { randomUUID } from 'node:crypto';
import { MAX_OPEN_REQUESTS } from '@halyard/shared-api/limits';
import type { AskChange, ChangeRequest } from '@halyard/shared-api/schemas';
import { sql } from 'kysely';
import { inProject, type MemberWrite } from '../access/in-project';
import { requirePermission } from '../access/roles';
import type { Deps } from '../deps';
import { HttpError } from '../http/errors';
import { requireTimes } from '../schedules/create';
import type { Actor } from '../users/actor';
import { readBasis } from './basis';
import { mailsToReviewers } from './mails';
import { planRequest, type Plan } from './plan';
import { report } from './report';
import { countByAuthor, insertRequest, type StoredRequest } from './store';
import { readSubject, targetOf } from './subject';
import { viewRequest } from './view';

export async function askForChange(deps: Deps, actor: Actor, input: AskChange): Promise<ChangeRequest> {
  const { view, mails } = await inProject(deps, actor, targetOf(input), async (write) => {
    const view = await viewRequest(write.tx, actor, await fileRequest(write, input));
    return { view, mails: await mailsToReviewers(deps.config, write, view) };
  });
  deps.outbox.post(mails);
  return view;
}

async function fileRequest(write: MemberWrite, input: AskChange): Promise<StoredRequest> {
  const { tx, projectId, actor } = write;
  requirePermission(write.role, 'change:request');
  if ((await countByAuthor(tx, projectId, actor.userId)) >= MAX_OPEN_REQUESTS) {
    throw new HttpError(
      409,
      `You have ${MAX_OPEN_REQUESTS} open requests in this project. Withdraw some, or have them decided.`,
    );
  }

  const asked = {
    ...(await readSubject(write, input)),
    id: randomUUID(),
    authorId: actor.userId,
    authorLabel: actor.label,
  };
  const plan = await planRequest(tx, asked);
  const { environmentName, summary, differences } = plan;
  if (differences.length === 0 && asked.kind !== 'schedule') {
    throw new HttpError(409, `This would change nothing: "${asked.name}" is like that already.`);
  }
  if (input.steps) requireTimes(input.steps);
  await rehearse(write, plan);

  const request: StoredRequest = {
    ...asked,
    environmentName,
    summary,
    differences,
    status: 'open',
    reason: input.reason,
    basis: await readBasis(tx, asked, plan.segmentIds),
    createdAt: new Date().toISOString(),
    decidedBy: null,
    decidedAt: null,
    comment: null,
    scheduleId: null,
  };
  await insertRequest(tx, request);
  await report(write, request);
  return request;
}

/** Applies the plan and takes it back, so that a taken name or a missing segment is told to the author, not the reviewer. */
async function rehearse(write: MemberWrite, plan: Plan): Promise<void> {
  await sql`savepoint rehearsal`.execute(write.tx);
  // A refusal rolls the whole transaction back.
  await plan.apply({ ...write, role: 'ADMIN', approved: true, announce: () => undefined, publicUrl: '' });
  await sql`rollback to savepoint rehearsal`.execute(write.tx);
}
