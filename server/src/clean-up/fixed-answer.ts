import { isDeepStrictEqual } from 'node:util';
import type { Rule, Variant } from '@halyard/shared-api/schemas';
import type { StoredRecord } from '../flags/record-store';
import { variantNames } from '../flags/targeting';

export interface Answer {
  enabled: boolean;
  variant: string | null;
  value: unknown;
}

/** The one answer that these records give to any request at any time; undefined if their settings allow another. */
export function fixedAnswer(records: StoredRecord[]): Answer | undefined {
  const [first, ...others] = records.flatMap(possibleAnswers);
  return others.every((other) => isDeepStrictEqual(other, first)) ? first : undefined;
}

/** It may list an answer that no request can get, as with contradictory conditions, but it never misses one. */
function possibleAnswers(record: StoredRecord): Answer[] {
  const value = variantNames(record).length > 0 ? (record.offValue ?? false) : false;
  const off = { enabled: false, variant: null, value };
  if (!record.enabled || record.archived) return [off];

  const answers: Answer[] = record.tags.length > 0 ? [off] : [];
  for (const rule of record.rules) {
    if (rule.percentage > 0) answers.push(...served(rule.variants?.length ? rule.variants : record.variants));
    if (includesEveryone(rule)) return answers;
  }
  if (record.percentage > 0) answers.push(...served(record.variants));
  if (record.percentage < 100) answers.push(off);
  return answers;
}

/** A rule that sticks to an attribute leaves out the requests that lack it. */
function includesEveryone({ conditions, segments = [], percentage, stickiness }: Rule): boolean {
  return conditions.length + segments.length === 0 && percentage === 100 && stickiness === undefined;
}

function served(variants: Variant[]): Answer[] {
  if (variants.length === 0) return [{ enabled: true, variant: null, value: true }];
  const drawn = variants.filter(({ weight }) => weight > 0);
  return drawn.map(({ name, value = name }) => ({ enabled: true, variant: name, value }));
}
