// What a list of changed fields does not make plain: who gains or loses the flag.
import { isDeepStrictEqual } from 'node:util';
import { CLEAN_UP_DAYS } from '@halyard/shared-api/limits';
import type { RecordState, Rule } from '@halyard/shared-api/schemas';
import { listOf } from '@halyard/shared-api/targeting/sentences';
import type { Transition } from '../flags/apply';
import { utcMinute } from '../history/sentence';

const DAY_MS = 86_400_000;

function reachesAnyone({ enabled, archived, percentage, rules }: RecordState): boolean {
  return enabled && !archived && (percentage > 0 || rules.some((rule) => rule.percentage > 0));
}

/** Whether the old rule includes everyone whom the new one does. */
function covers(old: Rule, rule: Rule): boolean {
  const who = ({ conditions, segments = [], stickiness, salt }: Rule): unknown => [
    conditions,
    segments,
    stickiness,
    salt,
  ];
  return old.percentage >= rule.percentage && isDeepStrictEqual(who(old), who(rule));
}

function widenings(before: RecordState, after: RecordState): string[] {
  const had = new Set(before.tags.map(({ text }) => text));
  const isNew = (rule: Rule): boolean => rule.percentage > 0 && !before.rules.some((old) => covers(old, rule));
  return [
    after.percentage > before.percentage && 'the percentage rises',
    had.size > 0 && after.tags.length === 0 && 'requests need no tag any more',
    had.size > 0 && after.tags.some(({ text }) => !had.has(text)) && 'more tags are let in',
    before.percentage < 100 && after.rules.some(isNew) && 'a new or changed rule may include more users',
  ].filter((reason) => reason !== false);
}

export function audienceWarnings({ before, after }: Transition, lastEvaluatedAt: string | null): string[] {
  if (!after || isDeepStrictEqual(before, after)) return [];
  if (after.archived && before?.archived) return ['It is archived there, and stays off until it is unarchived.'];

  if (after.archived) {
    const isInUse = lastEvaluatedAt !== null && Date.now() - Date.parse(lastEvaluatedAt) < CLEAN_UP_DAYS * DAY_MS;
    return [
      ...(before && reachesAnyone(before) ? ['It is on, and archiving switches it off for everyone.'] : []),
      ...(isInUse ? [`Applications still ask for it, last on ${utcMinute(lastEvaluatedAt)}.`] : []),
    ];
  }

  if (!reachesAnyone(after)) return [];
  if (!before?.enabled || before.archived) {
    const rules = after.rules.length > 0 ? ', and for whoever its rules include' : '';
    return [`It goes live for ${after.percentage}% of ${after.tags.length > 0 ? 'tagged' : 'all'} requests${rules}.`];
  }
  const reasons = widenings(before, after);
  return reasons.length > 0 ? [`It is on, and its audience widens at once: ${listOf(reasons)}.`] : [];
}
