import { isUtf8 } from 'node:buffer';
import type { IncomingHttpHeaders } from 'node:http';
import { HttpError } from '../http/errors';
import type { Context } from './evaluate';
import { readIdentity, readTags } from './read-context';

/** A parameter that is given more than once arrives as a list. */
type Values = string | string[] | undefined;

export interface StatusQuery {
  tags?: Values;
  userId?: Values;
}

/** Reads the tags and the identity from a request to the status API. */
export function readContext(query: StatusQuery, headers: IncomingHttpHeaders): Context {
  const { tags, userId } = query;
  if (Array.isArray(userId)) throw new HttpError(400, 'userId must be given once.');
  return {
    tags: readTags(headers.tag === undefined ? tags : [tags ?? [], decodeHeader(headers.tag)].flat()),
    identity: readIdentity(userId, 'userId') ?? readIdentity(decodeHeader(headers['user-id']), 'userId'),
  };
}

/** Node reads headers as Latin-1, which is what browsers send. Most other clients send UTF-8. */
function decodeHeader(value: Values): Values {
  if (typeof value !== 'string' || !/[\x80-\xff]/.test(value)) return value;
  const bytes = Buffer.from(value, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : value;
}
