import type { RecordState } from '@halyard/shared-api/schemas';

/** Tells what happened to a record, such as "Audience 10% → 25%; Tags none → beta". */
export function describeChange(before: RecordState | null, after: RecordState | null): string {
  if (!before) return 'Created';
  if (!after) return 'Deleted';
  return [
    before.enabled !== after.enabled && (after.enabled ? 'Switched on' : 'Switched off'),
    before.archived !== after.archived && (after.archived ? 'Archived' : 'Unarchived'),
    transition('Renamed', before.name, after.name),
    transition('Audience', `${before.percentage}%`, `${after.percentage}%`),
    JSON.stringify(before.tags) !== JSON.stringify(after.tags) && `Tags ${listTags(before)} → ${listTags(after)}`,
    before.description !== after.description && describeDescription(before.description, after.description),
  ]
    .filter(Boolean)
    .join('; ');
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
