import type { Transition } from '../flags/apply';
import { describeChange } from '../history/sentence';
import { nameSegments } from '../segments/names';

const MAX_SUMMARY_LENGTH = 300;

export function shorten(sentence: string): string {
  const characters = Array.from(sentence);
  return characters.length > MAX_SUMMARY_LENGTH ? `${characters.slice(0, MAX_SUMMARY_LENGTH - 1).join('')}…` : sentence;
}

/** Tells what is to happen to a record, such as "Switch on; Audience 10% → 50%". */
export function summarize({ before, after }: Transition, segmentNames: Map<string, string>): string {
  if (!after) return 'Delete the flag';
  if (!before)
    return `Add the flag, switched ${after.enabled ? 'on' : 'off'}, with an audience of ${after.percentage}%`;
  // History words these three as things that have happened.
  const { name, enabled, archived } = after;
  const parts = [
    before.enabled !== enabled && (enabled ? 'Switch on' : 'Switch off'),
    before.archived !== archived && (archived ? 'Archive' : 'Unarchive'),
    before.name !== name && `Rename to ${name}`,
    describeChange(
      { ...before, name, enabled, archived },
      after,
      nameSegments([...before.rules, ...after.rules], segmentNames),
    ),
  ];
  return shorten(parts.filter(Boolean).join('; ') || 'Nothing changes');
}
