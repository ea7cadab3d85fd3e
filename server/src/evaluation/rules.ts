import type { Condition, Rule } from '@halyard/shared-api/schemas';
import { saltPrefix, type HashStart } from './bucket';
import type { Check } from './conditions';
import { toCheck } from './shared-checks';
import { toSplit, type Split } from './variants';

/** A segment, ready for evaluation. All the rules that use it share this one, and so its lists. */
export interface SegmentSnapshot {
  id: string;
  seq: number;
  name: string;
  digest: string;
  checks: Check[];
}
export type Segments = ReadonlyMap<string, SegmentSnapshot>;

export function toSegmentSnapshot(row: Omit<SegmentSnapshot, 'checks'> & { conditions: Condition[] }): SegmentSnapshot {
  const { id, seq, name, digest, conditions } = row;
  return { id, seq, name, digest, checks: conditions.map(toCheck) };
}

/** A rule, ready for evaluation. */
export interface RuleSnapshot {
  segments: SegmentSnapshot[];
  /** Its own conditions. */
  own: Check[];
  /** Those, and its segments'. */
  checks: Check[];
  /** How many of the 10,000 buckets are on. */
  threshold: number;
  salt: string;
  saltPrefix: HashStart;
  /** Undefined for the user. */
  stickiness: string | undefined;
  split: Split | undefined;
}

export function toRuleSnapshot(rule: Rule, flag: { recordId: string; salt: string }, known: Segments): RuleSnapshot {
  const { segments: ids = [], salt = flag.salt, stickiness, variants = [], variantStickiness = stickiness } = rule;
  const segments = ids.flatMap((id) => known.get(id) ?? []);
  const own = rule.conditions.map(toCheck);
  return {
    segments,
    own,
    checks: [...own, ...segments.flatMap(({ checks }) => checks)],
    // A segment is missing only if it was deleted just after the record was read. The rule is gone too by then.
    threshold: segments.length === ids.length ? Math.round(rule.percentage * 100) : 0,
    salt,
    saltPrefix: saltPrefix(salt),
    stickiness,
    split: toSplit(flag.recordId, variants, salt, variantStickiness),
  };
}
