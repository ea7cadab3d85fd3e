import { isUtf8 } from 'node:buffer';
import type { IncomingHttpHeaders } from 'node:http';
import { HttpError } from '../http/errors';
import { toBytes } from './bucket';
import type { Context } from './evaluate';

/** A parameter that is given more than once arrives as a list. */
type Values = string | string[] | undefined;

export interface StatusQuery {
  tags?: Values;
  userId?: Values;
}

/** It is hashed once for each flag, so its length must have a bound. */
const MAX_IDENTITY_BYTES = 1024;
const NO_TAGS: ReadonlySet<string> = new Set();

/** Reads the tags and the identity from a request to the status API. */
export function readContext(query: StatusQuery, headers: IncomingHttpHeaders): Context {
  return {
    tags: readTags(query.tags, decodeHeader(headers.tag)),
    identity: readIdentity(
      query.userId === undefined || query.userId === '' ? decodeHeader(headers['user-id']) : query.userId,
    ),
  };
}

function readTags(fromQuery: Values, fromHeader: Values): Context['tags'] {
  if (fromQuery === undefined && fromHeader === undefined) return NO_TAGS;
  const tags = [fromQuery ?? [], fromHeader ?? []].flat().flatMap((list) => list.split(','));
  return new Set(tags.map((tag) => tag.trim()));
}

function readIdentity(userId: Values): Context['identity'] {
  if (!userId) return undefined;
  if (Array.isArray(userId)) throw new HttpError(400, 'userId must be given once.');
  const identity = toBytes(userId);
  if (identity.length > MAX_IDENTITY_BYTES)
    throw new HttpError(400, `userId must be at most ${MAX_IDENTITY_BYTES} bytes.`);
  return identity;
}

/** Node reads headers as Latin-1, which is what browsers send. Most other clients send UTF-8. */
function decodeHeader(value: Values): Values {
  if (typeof value !== 'string' || !/[\x80-\xff]/.test(value)) return value;
  const bytes = Buffer.from(value, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : value;
}
