import type { FastifyReply } from 'fastify';
import type { Deps } from '../deps';
import { HttpError } from '../http/errors';
import type { ProjectSnapshot } from './snapshots';

/** The project that an API key opens, from memory. A valid key works whatever else its address has sent. */
export function requireApiKey({ snapshots, failedKeys }: Deps, apiKey: string, reply: FastifyReply): ProjectSnapshot {
  const project = snapshots.findProject(apiKey);
  if (project) return project;
  const seconds = failedKeys.add(reply.request.ip);
  if (seconds === undefined) throw new HttpError(401, "The API key is not valid. Copy it from the project's page.");
  reply.header('retry-after', seconds).header('access-control-expose-headers', 'retry-after');
  throw new HttpError(
    429,
    "The API key is not valid, and this address has sent too many such. Copy it from the project's page.",
  );
}
