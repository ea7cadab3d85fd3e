import type { RecordState, SegmentState } from '@halyard/shared-api/schemas';
import { percentageLabel, segmentDifferences } from '@halyard/shared-api/targeting/differences';
import {
  describeConditions,
  describeRule,
  describeVariants,
  utcTime,
  type SegmentNames,
} from '@halyard/shared-api/targeting/sentences';

/** Tells what happened to a record, such as "Audience 10% → 25%; Tags none → beta". */
export function describeChange(before: RecordState | null, after: RecordState | null, names: SegmentNames): string {
  if (!before) return 'Created';
  if (!after) return 'Deleted';
  return [
    before.enabled !== after.enabled && (after.enabled ? 'Switched on' : 'Switched off'),
    before.archived !== after.archived && (after.archived ? 'Archived' : 'Unarchived'),
    transition('Renamed', before.name, after.name),
    transition(percentageLabel(after.rules), `${before.percentage}%`, `${after.percentage}%`),
    differ(before.tags, after.tags) && `Tags ${listTags(before)} → ${listTags(after)}`,
    ...describeRules(before, after, names),
    differ(before.variants, after.variants) &&
      (transition('Variants', listVariants(before), listVariants(after)) || 'Variants changed'),
    transition('Variants stick to', before.variantStickiness ?? 'the user', after.variantStickiness ?? 'the user'),
    differ(before.offValue, after.offValue) && 'Value when off changed',
    before.description !== after.description && describeDescription(before.description, after.description),
  ]
    .filter(Boolean)
    .join('; ');
}

export function describeSegmentChange(before: SegmentState | null, after: SegmentState | null): string {
  if (!before) return 'Created';
  if (!after) return 'Deleted';
  const notes = segmentDifferences(before, after).flatMap((difference) => difference.notes);
  return [
    transition('Renamed', before.name, after.name),
    differ(before.conditions, after.conditions) &&
      (transition('Conditions', describeConditions(before.conditions), describeConditions(after.conditions)) ||
        notes.join(' ').replace(/\.$/, '') ||
        'Conditions changed'),
    before.description !== after.description && describeDescription(before.description, after.description),
  ]
    .filter(Boolean)
    .join('; ');
}

/** "2030-01-31 09:00 UTC": a stored sentence cannot know its reader's time zone. */
export function utcMinute(time: string): string {
  return utcTime(time, 60_000);
}

function describeRules(before: RecordState, after: RecordState, names: SegmentNames): string[] {
  if (!differ(before.rules, after.rules)) return [];
  const onlyIn = (state: RecordState, other: RecordState): string[] => {
    const others = new Set(other.rules.map((rule) => JSON.stringify(rule)));
    return state.rules.filter((rule) => !others.has(JSON.stringify(rule))).map((rule) => describeRule(rule, names));
  };
  const [removed, added] = [onlyIn(before, after), onlyIn(after, before)];
  if (removed.length !== added.length)
    return [...removed.map((rule) => `Rule removed: ${rule}`), ...added.map((rule) => `Rule added: ${rule}`)];
  if (added.length === 0) return [before.rules.length === after.rules.length ? 'Rules reordered' : 'Rules changed'];
  return added.map((rule, index) => transition('Rule', removed[index] ?? '', rule) || `Rule changed: ${rule}`);
}

function listVariants({ variants }: RecordState): string {
  return describeVariants(variants) || 'none';
}

function differ(before: unknown, after: unknown): boolean {
  return JSON.stringify(before) !== JSON.stringify(after);
}

function transition(label: string, before: string, after: string): string | false {
  return before !== after && `${label} ${before} → ${after}`;
}

function listTags({ tags }: RecordState): string {
  return tags.map(({ text }) => text).join(', ') || 'none';
}

/** A description is too long to quote; the entry's `before` and `after` hold it. */
function describeDescription(before: string, after: string): string {
  if (!before) return 'Description added';
  return after ? 'Description changed' : 'Description removed';
}
