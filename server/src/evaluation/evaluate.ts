import { bucketOf, BUCKETS, type Bytes, type HashStart } from './bucket';

/** All that decides a record's answer. */
export interface Definition {
  enabled: boolean;
  archived: boolean;
  tags: readonly string[];
  /** How many of the 10,000 buckets are on: the percentage times 100. */
  threshold: number;
  saltPrefix: HashStart;
}

/** What a request says about whom it asks for. */
export interface Context {
  tags: ReadonlySet<string>;
  identity: Bytes | undefined;
}

/** Whether a record is on for a request. `random` gives a number from 0 up to 1, for requests without an identity. */
export function evaluate(flag: Definition, context: Context, random: () => number): boolean {
  // A disabled or archived flag is off for everyone.
  if (!flag.enabled || flag.archived) return false;

  // A flag with tags is only for requests that carry one of them.
  if (flag.tags.length > 0 && !carriesTag(flag, context)) return false;

  // The percentage decides: an identity always falls in the same bucket, and a request without one is drawn.
  if (flag.threshold === BUCKETS) return true;
  if (context.identity === undefined) return random() * BUCKETS < flag.threshold;
  return bucketOf(flag.saltPrefix, context.identity) < flag.threshold;
}

export function carriesTag(flag: Definition, context: Context): boolean {
  return flag.tags.some((tag) => context.tags.has(tag));
}
