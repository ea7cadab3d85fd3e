/** Percentages have two decimals, so there is a bucket for each hundredth of a percent. */
export const BUCKETS = 10_000;

/** Text as its UTF-8 bytes, one in each character: encoded once, then hashed for many flags without allocating. */
export type Bytes = string & { readonly encoding: 'utf8' };

export function toBytes(text: string): Bytes {
  return Buffer.from(text).toString('latin1') as Bytes;
}

/** A MurmurHash3 that has read `length` bytes; `block` holds those that do not yet fill a block of four. */
export interface HashStart {
  hash: number;
  block: number;
  length: number;
}

export function startHash(head: Bytes): HashStart {
  const bytes = Buffer.from(head, 'latin1');
  const whole = bytes.length & ~3;
  let hash = 0;
  for (let at = 0; at < whole; at += 4) hash = mix(hash, bytes.readInt32LE(at));
  const block = whole < bytes.length ? bytes.readUIntLE(whole, bytes.length - whole) : 0;
  return { hash, block, length: bytes.length };
}

/** The start of what is hashed for a flag, hashed ahead of the requests. */
export function saltPrefix(salt: string): HashStart {
  return startHash(toBytes(`${salt}:`));
}

/**
 * Where an identity falls for a flag, from 0 to 9999. The hash's last two digits give the whole percent, which is
 * where Unleash's SDKs put the same user. This must never change: it would reshuffle every running rollout.
 */
export function bucketOf(prefix: HashStart, identity: Bytes): number {
  // `| 0` keeps the arithmetic in integers, where a remainder is many times cheaper.
  const digits = (murmur3(prefix, identity) % BUCKETS) | 0;
  return (digits % 100) * 100 + ((digits / 100) | 0);
}

/** The unsigned 32-bit MurmurHash3 (x86, seed 0) of what `start` has read, followed by `tail`. */
export function murmur3(start: HashStart, tail: Bytes): number {
  let { hash, block } = start;
  let shift = (start.length & 3) * 8;
  for (let index = 0; index < tail.length; index++) {
    block |= tail.charCodeAt(index) << shift;
    shift = (shift + 8) & 31;
    if (shift === 0) {
      hash = mix(hash, block);
      block = 0;
    }
  }
  hash ^= scramble(block) ^ (start.length + tail.length);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

function mix(hash: number, block: number): number {
  return (Math.imul(rotate(hash ^ scramble(block), 13), 5) + 0xe6546b64) | 0;
}

function scramble(block: number): number {
  return Math.imul(rotate(Math.imul(block, 0xcc9e2d51), 15), 0x1b873593);
}

function rotate(value: number, bits: number): number {
  return (value << bits) | (value >>> (32 - bits));
}
