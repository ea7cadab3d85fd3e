import { inProject, type MemberWrite } from '../access/in-project';
import { findRole, requirePermission } from '../access/roles';
import type { Database } from '../database/tables';
import type { Deps } from '../deps';
import { notFound } from '../http/errors';
import type { Actor } from '../users/actor';
import { findWebhook, lockWebhook, type StoredWebhook } from './store';

export async function getManagedWebhook(db: Database, actor: Actor, id: string): Promise<StoredWebhook> {
  const webhook = await findWebhook(db, id);
  const role = webhook && (await findRole(db, actor, webhook.projectId));
  if (!webhook || !role) throw notFound('webhook');
  requirePermission(role, 'webhook:manage');
  return webhook;
}

/** Runs a write on a webhook that the actor may manage. */
export async function onWebhook<T>(
  deps: Deps,
  actor: Actor,
  id: string,
  work: (write: MemberWrite, webhook: StoredWebhook) => Promise<T>,
): Promise<T> {
  const { projectId } = await getManagedWebhook(deps.db, actor, id);
  return inProject(deps, actor, { subject: 'project', id: projectId }, async (write) => {
    await lockWebhook(write.tx, id);
    return work(write, await getManagedWebhook(write.tx, actor, id));
  });
}
