// A schedule's steps in words.
import type { Step, StepChange } from '../schemas';
import { listOf, quoteSome, utcTime } from './sentences';

const NAMED_STEPS = 6;

function counted(items: unknown[], noun: string): string {
  if (items.length === 0) return `remove the ${noun}s`;
  return `set ${items.length} ${noun}${items.length === 1 ? '' : 's'}`;
}

/** Such as "switch on and set the audience to 5%". */
export function describeStep(change: StepChange): string {
  const { enabled, archived, percentage, tags, rules, variants, variantStickiness, offValue } = change;
  const texts = tags?.map(({ text }) => text);
  const parts = [
    enabled !== undefined && `switch ${enabled ? 'on' : 'off'}`,
    archived !== undefined && (archived ? 'archive' : 'unarchive'),
    percentage !== undefined && `set the audience to ${percentage}%`,
    texts && (texts.length > 0 ? `set the tags to ${quoteSome(texts, 5, 'conjunction')}` : 'remove the tags'),
    rules && counted(rules, 'rule'),
    variants && counted(variants, 'variant'),
    variantStickiness !== undefined && `stick variants to ${variantStickiness ?? 'the user'}`,
    offValue !== undefined && 'set the value when off',
  ];
  return listOf(parts.filter((part) => typeof part === 'string'));
}

/** A plan in one line, with its times in UTC. A long one is cut short in the middle. */
export function describeSteps(steps: Step[]): string {
  const lines = steps.map(({ at, change }) => `${describeStep(change)} at ${utcTime(at, 1000)}`);
  const hidden = lines.length - NAMED_STEPS;
  if (hidden > 1) lines.splice(NAMED_STEPS - 1, hidden, `${hidden} more steps`);
  return lines.join('; ');
}

export function scheduleNoun(steps: unknown[]): 'Ramp' | 'Schedule' {
  return steps.length > 1 ? 'Ramp' : 'Schedule';
}
