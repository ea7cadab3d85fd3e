import { ofrepEvaluation, type OfrepEvaluation } from '@halyard/shared-api/schemas';
import type { MinuteCounts } from '../../analytics/minute-counts';
import { BUCKETS } from '../../evaluation/bucket';
import type { Context } from '../../evaluation/context';
import type { FlagSnapshot } from '../../evaluation/environment-snapshot';
import { decide, DISABLED, isOn, LACKS_TAG, splitFor, type Decision } from '../../evaluation/evaluate';
import { drawVariant, type ServedVariant } from '../../evaluation/variants';
import { remembered } from '../remembered';

type Reason = OfrepEvaluation['reason'];
type Endings = Record<Reason, string>;

/** What follows an item's key, for each reason. A disabled flag has a value too, or providers would use the code's default. */
function endings(value: unknown, variant: string): Endings {
  const [json, name] = [JSON.stringify(value), JSON.stringify(variant)];
  const entries = ofrepEvaluation.shape.reason.options.map((reason) => [
    reason,
    `","value":${json},"reason":"${reason}","variant":${name}}`,
  ]);
  return Object.fromEntries(entries) as Endings;
}

const ON = endings(true, 'on');
const OFF = endings(false, 'off');
const ofVariant = remembered(({ name, value = name }: ServedVariant) => endings(value, name));
const ofOffValue = remembered(({ offValue }: FlagSnapshot) => endings(offValue, 'off'));

/** Evaluates and counts, and gives the item as JSON. No character of a key needs escaping. */
export function answer(flag: FlagSnapshot, context: Context, minute: MinuteCounts): string {
  const decision = decide(flag, context, Math.random);
  minute.count(flag.recordId, isOn(decision));
  const start = '{"key":"' + flag.key;

  const split = splitFor(flag, decision);
  if (split) {
    const variant = drawVariant(split, context, Math.random);
    minute.count(variant.series, true);
    return start + ofVariant(variant)[split.varies ? 'SPLIT' : reasonFor(flag, decision)];
  }
  const off = flag.offValue === null ? OFF : ofOffValue(flag);
  return start + (isOn(decision) ? ON : off)[reasonFor(flag, decision)];
}

function reasonFor(flag: FlagSnapshot, decision: Decision): Reason {
  if (decision === DISABLED) return 'DISABLED';
  if (decision === LACKS_TAG) return 'TARGETING_MATCH';
  const { threshold } = (decision >= 0 && flag.rules[decision]) || flag;
  if (threshold > 0 && threshold < BUCKETS) return 'SPLIT';
  return flag.tags.length + flag.rules.length > 0 ? 'TARGETING_MATCH' : 'STATIC';
}
