/** Percentages have two decimals, so there is a bucket for each hundredth of a percent. */
export const BUCKETS = 10_000;

/** Text as its UTF-8 bytes, one in each character: encoded once, then hashed for many flags without allocating. */
export type Bytes = string & { readonly encoding: 'utf8' };

export function toBytes(text: string): Bytes {
  return Buffer.from(text).toString('latin1') as Bytes;
}

/** The start of what is hashed for a flag. */
export function saltPrefix(salt: string): Bytes {
  return toBytes(`${salt}:`);
}

/**
 * Where an identity falls for a flag, from 0 to 9999. The hash's last two digits give the whole percent, which is
 * where Unleash's SDKs put the same user. This must never change: it would reshuffle every running rollout.
 */
export function bucketOf(prefix: Bytes, identity: Bytes): number {
  const hash = murmur3(prefix, identity);
  return (hash % 100) * 100 + (Math.floor(hash / 100) % 100);
}

/** The unsigned 32-bit MurmurHash3 (x86, seed 0) of `head` followed by `tail`. */
export function murmur3(head: Bytes, tail: Bytes): number {
  const length = head.length + tail.length;
  let hash = 0;
  let block = 0;
  for (let index = 0; index < length; index++) {
    const byte = index < head.length ? head.charCodeAt(index) : tail.charCodeAt(index - head.length);
    block |= byte << ((index & 3) * 8);
    if ((index & 3) === 3) {
      hash = (Math.imul(rotate(hash ^ scramble(block), 13), 5) + 0xe6546b64) | 0;
      block = 0;
    }
  }
  hash ^= scramble(block) ^ length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

function scramble(block: number): number {
  return Math.imul(rotate(Math.imul(block, 0xcc9e2d51), 15), 0x1b873593);
}

function rotate(value: number, bits: number): number {
  return (value << bits) | (value >>> (32 - bits));
}
