import type { FastifyReply } from 'fastify';
import type { Deps } from '../../deps';
import type { EnvironmentSnapshot } from '../../evaluation/environment-snapshot';
import { refuseCredential } from '../../evaluation/require-key';
import type { SdkTokenKind } from '../../evaluation/store';
import { HttpError } from '../../http/errors';
import { hashSecret } from '../../tokens/secrets';
import { readAuthorization } from '../door';

/** The environment that the request's token opens, from memory. */
export function requireToken(deps: Deps, kind: SdkTokenKind, reply: FastifyReply): EnvironmentSnapshot {
  const secret = readAuthorization(reply.request.headers);
  if (secret === '') throw new HttpError(401, `Send a ${kind} token in the Authorization header.`);
  const token = deps.snapshots.findToken(hashSecret(secret));
  if (!token) refuseCredential(deps, reply, 'The token', `Create a ${kind} token on the project's page.`);
  if (token.kind !== kind) throw new HttpError(403, `This call needs a ${kind} token, not a ${token.kind} one.`);
  return token.environment;
}
