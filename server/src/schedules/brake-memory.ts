// What a brake remembers of a ramp, and what it may put back. Pure.
import { isDeepStrictEqual } from 'node:util';
import type { RecordState, Rule, StepChange } from '@halyard/shared-api/schemas';

type Settings = Omit<RecordState, 'name' | 'description'>;
export type Field = keyof Settings;

export interface BrakeMemory {
  /** For each field that the ramp was the last to change, its value before that began. */
  before: Partial<Settings>;
  /** The fields that the ramp changed, and somebody else after it. */
  edited: Field[];
}

export const NO_MEMORY: BrakeMemory = { before: {}, edited: [] };

/** Whether going back to a value reaches nobody whom the current one leaves out. Each must hold on its own. */
const NARROWS: { [F in Field]: (back: Settings[F], now: Settings[F]) => boolean } = {
  enabled: (back) => !back,
  archived: (back) => back,
  percentage: (back, now) => back <= now,
  // No tags means everyone, and each further tag lets more requests in.
  tags: (back, now) =>
    now.length === 0 || (back.length > 0 && back.every(({ text }) => now.some((tag) => tag.text === text))),
  rules: areCovered,
  // These decide what is served, not to whom; but a caller would read `true` for off as on.
  variants: () => true,
  variantStickiness: () => true,
  offValue: (back) => back !== true,
};

const FIELDS = Object.keys(NARROWS) as Field[];

/** Rules only add to an audience. Each needs a counterpart of its own, since each is a further draw for a request with no identity. */
function areCovered(back: Rule[], now: Rule[]): boolean {
  const whom = ({ conditions, segments = [], stickiness, salt }: Rule): unknown => [
    conditions,
    segments,
    stickiness,
    salt,
  ];
  const free = now.toSorted((a, b) => a.percentage - b.percentage);
  return back.every((rule) => {
    const place = free.findIndex(
      (one) => one.percentage >= rule.percentage && isDeepStrictEqual(whom(one), whom(rule)),
    );
    return place >= 0 && free.splice(place, 1).length > 0;
  });
}

function isNarrowing<F extends Field>(field: F, back: Settings[F], now: Settings[F]): boolean {
  return NARROWS[field](back, now);
}

function changedFields(before: Settings, after: Settings): Field[] {
  return FIELDS.filter((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]));
}

/** After one of the ramp's own steps. A field that somebody edited starts again from their value. */
export function afterStep(memory: BrakeMemory, before: Settings, after: Settings): BrakeMemory {
  const changed = changedFields(before, after);
  return {
    before: { ...Object.fromEntries(changed.map((field) => [field, before[field]])), ...memory.before },
    edited: memory.edited.filter((field) => !changed.includes(field)),
  };
}

/** After any other change to the record. */
export function afterEdit(memory: BrakeMemory, before: Settings, after: Settings): BrakeMemory {
  const taken = changedFields(before, after).filter((field) => field in memory.before);
  const kept = Object.entries(memory.before).filter(([field]) => !taken.includes(field as Field));
  return { before: Object.fromEntries(kept), edited: [...memory.edited, ...taken] };
}

export interface Rollback {
  change: StepChange;
  left: { field: Field; reason: string }[];
}

export function planRollback({ before, edited }: BrakeMemory, now: Settings): Rollback {
  const back = { ...now, ...before };
  const narrows = (field: Field): boolean => isNarrowing(field, back[field], now[field]);
  const differing = changedFields(back, now);
  return {
    change: Object.fromEntries(differing.filter(narrows).map((field) => [field, back[field]])),
    left: [
      ...differing.flatMap((field) =>
        narrows(field) ? [] : { field, reason: 'its earlier value could reach more people' },
      ),
      ...edited.map((field) => ({ field, reason: 'it was changed after the ramp set it' })),
    ],
  };
}
