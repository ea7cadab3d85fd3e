import { ofrepEvaluation, type OfrepEvaluation } from '@halyard/shared-api/schemas';
import type { MinuteCounts } from '../../analytics/minute-counts';
import { BUCKETS } from '../../evaluation/bucket';
import { carriesTag, evaluate, type Context } from '../../evaluation/evaluate';
import type { FlagSnapshot } from '../../evaluation/environment-snapshot';

type Reason = OfrepEvaluation['reason'];

/** What follows an item's key, for each reason. A disabled flag has a value too, or providers would use the code's default. */
function endings(value: boolean): Record<Reason, string> {
  const entries = ofrepEvaluation.shape.reason.options.map((reason) => [
    reason,
    `",${JSON.stringify({ value, reason, variant: value ? 'on' : 'off' }).slice(1)}`,
  ]);
  return Object.fromEntries(entries) as Record<Reason, string>;
}

const ON = endings(true);
const OFF = endings(false);

/** Evaluates and counts, and gives the item as JSON. No character of a key needs escaping. */
export function answer(flag: FlagSnapshot, context: Context, minute: MinuteCounts): string {
  const enabled = evaluate(flag, context, Math.random);
  minute.count(flag.recordId, enabled);
  return '{"key":"' + flag.key + (enabled ? ON : OFF)[reasonFor(flag, context)];
}

/** The step of the evaluation that decided. */
function reasonFor(flag: FlagSnapshot, context: Context): Reason {
  const { enabled, archived, tags, threshold } = flag;
  if (!enabled || archived) return 'DISABLED';
  if (tags.length > 0 && !carriesTag(flag, context)) return 'TARGETING_MATCH';
  if (threshold > 0 && threshold < BUCKETS) return 'SPLIT';
  return tags.length > 0 ? 'TARGETING_MATCH' : 'STATIC';
}
