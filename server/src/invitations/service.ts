import { randomUUID } from 'node:crypto';
import type { Invite, InviteResult, JoinResult, PendingInvitation } from '@halyard/shared-api/schemas';
import { inProject, lockProject, type Write } from '../access/in-project';
import { findRole, requirePermission } from '../access/roles';
import type { Database } from '../database/tables';
import type { Deps } from '../deps';
import { addEvent } from '../history/store';
import { HttpError } from '../http/errors';
import { addMember } from '../members/service';
import { getProject } from '../projects/store';
import { hashSecret } from '../tokens/secrets';
import type { Actor, Caller } from '../users/actor';
import { spendInvitation } from './allowance';
import { mailInvitation, VALID_DAYS } from './mail';
import {
  deleteInvitation,
  findInvitation,
  insertInvitation,
  listPendingInvitations,
  type StoredInvitation,
} from './store';

const VALID_MS = VALID_DAYS * 86_400_000;

export async function invite(
  deps: Deps,
  actor: Actor,
  { email, projectId, role = 'USER' }: Invite,
): Promise<InviteResult> {
  const { smtp, publicUrl } = deps.config;
  const project = await getProject(deps.db, actor, projectId);
  requirePermission(project.role, 'member:manage');
  await spendInvitation(deps.db, actor);

  // The mail goes first: no lock waits for the mail server, and its failure leaves nothing to undo.
  const secret = randomUUID();
  const joinUrl = `${publicUrl}/join/${secret}`;
  if (smtp) await mailInvitation(smtp, { to: email, sender: actor.label, projectName: project.name, role, joinUrl });

  await inProject(deps, actor, { subject: 'project', id: projectId }, async (write) => {
    requirePermission(write.role, 'member:manage');
    const id = randomUUID();
    const expiresAt = new Date(Date.now() + VALID_MS).toISOString();
    await insertInvitation(write.tx, {
      id,
      projectId,
      email,
      role,
      expiresAt,
      secretHash: hashSecret(secret),
      invitedBy: actor.userId,
    });
    await addEvent(write, { subject: 'invitation', subjectId: id, before: null, after: { email, role } });
    write.announce({ type: 'project', projectId });
  });
  return { joinUrl, mailed: smtp !== undefined };
}

/** Uses up an invitation. Someone who is a member already keeps the role that they have. */
export async function join(deps: Deps, caller: Caller, secret: string): Promise<JoinResult> {
  const { projectId } = await getInvitation(deps.db, secret);
  return lockProject(deps, caller, projectId, async (write) => {
    // Again under the lock, since it may have been used or revoked meanwhile.
    const invitation = await getInvitation(write.tx, secret);
    if (invitation.email.toLowerCase() !== caller.email.toLowerCase()) {
      throw new HttpError(
        403,
        `This invitation is not for ${caller.label}. Sign in with the address that it was sent to.`,
      );
    }
    await closeInvitation(write, invitation);
    if ((await findRole(write.tx, caller, projectId)) === undefined) await addMember(write, invitation.role);
    const { name, role } = await getProject(write.tx, caller, projectId);
    return { projectId, name, role };
  });
}

export async function getPendingInvitations(
  { db }: Deps,
  actor: Actor,
  projectId: string,
): Promise<PendingInvitation[]> {
  const { role } = await getProject(db, actor, projectId);
  requirePermission(role, 'member:manage');
  return listPendingInvitations(db, projectId);
}

export function revokeInvitation(deps: Deps, actor: Actor, projectId: string, id: string): Promise<void> {
  return inProject(deps, actor, { subject: 'project', id: projectId }, async (write) => {
    requirePermission(write.role, 'member:manage');
    const invitation = await findInvitation(write.tx, { id, projectId });
    if (!invitation) throw new HttpError(404, 'This invitation has been used or revoked, or it has expired.');
    await closeInvitation(write, invitation);
  });
}

async function getInvitation(db: Database, secret: string): Promise<StoredInvitation> {
  const invitation = await findInvitation(db, { secretHash: hashSecret(secret) });
  if (invitation) return invitation;
  throw new HttpError(
    404,
    "This invitation has been used or revoked, or it has expired. Ask the project's owner for a new one.",
  );
}

async function closeInvitation(write: Write, { id, email, role }: StoredInvitation): Promise<void> {
  await deleteInvitation(write.tx, id);
  await addEvent(write, { subject: 'invitation', subjectId: id, before: { email, role }, after: null });
  write.announce({ type: 'project', projectId: write.projectId });
}
