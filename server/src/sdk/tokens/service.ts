import { randomUUID } from 'node:crypto';
import { MAX_TOKENS } from '@halyard/shared-api/limits';
import type { CreateEnvironmentToken, EnvironmentToken, NewEnvironmentToken } from '@halyard/shared-api/schemas';
import { inProject, type MemberWrite } from '../../access/in-project';
import { findRole, requirePermission } from '../../access/roles';
import type { Deps } from '../../deps';
import { getEnvironment } from '../../environments/store';
import { addEvent } from '../../history/store';
import { HttpError, notFound } from '../../http/errors';
import { createSecret, hashSecret } from '../../tokens/secrets';
import { deleteTokens, insertToken } from '../../tokens/store';
import type { Actor } from '../../users/actor';
import { listSdkTokens } from './store';

export async function getSdkTokens({ db }: Deps, actor: Actor, environmentId: string): Promise<EnvironmentToken[]> {
  const role = await findRole(db, actor, (await getEnvironment(db, environmentId)).projectId);
  if (role === undefined) throw notFound('environment');
  requirePermission(role, 'key:manage');
  return listSdkTokens(db, environmentId);
}

export function issueSdkToken(
  deps: Deps,
  actor: Actor,
  environmentId: string,
  { name, kind = 'server' }: CreateEnvironmentToken,
): Promise<NewEnvironmentToken> {
  return inProject(deps, actor, { subject: 'environment', id: environmentId }, async (write) => {
    requirePermission(write.role, 'key:manage');
    if ((await listSdkTokens(write.tx, environmentId)).length >= MAX_TOKENS) {
      throw new HttpError(409, `An environment holds at most ${MAX_TOKENS} tokens. Revoke one first.`);
    }
    const id = randomUUID();
    const secret = createSecret(kind);
    const token = { name, kind, createdAt: new Date().toISOString() };
    // It names no creator, whose tokens are revoked when they leave: that must not stop an application.
    await insertToken(write.tx, { ...token, id, scope: environmentId, environmentId, secretHash: hashSecret(secret) });
    await report(write, environmentId, id, { before: null, after: { name, kind } });
    return { tokenId: id, ...token, secret };
  });
}

export function revokeSdkToken(deps: Deps, actor: Actor, environmentId: string, id: string): Promise<void> {
  return inProject(deps, actor, { subject: 'environment', id: environmentId }, async (write) => {
    requirePermission(write.role, 'key:manage');
    const [token] = await deleteTokens(write.tx, { environmentId, id });
    if (!token) throw new HttpError(404, 'This environment has no token with that id.');
    await report(write, environmentId, id, { before: { name: token.name, kind: token.kind }, after: null });
  });
}

async function report(
  write: MemberWrite,
  environmentId: string,
  subjectId: string,
  states: { before: object | null; after: object | null },
): Promise<void> {
  const { name: environmentName } = await getEnvironment(write.tx, environmentId);
  await addEvent(write, { subject: 'token', subjectId, environmentId, environmentName, ...states });
  write.announce({ type: 'project', projectId: write.projectId });
}
