// Any change, as something that a person can read before it is made, or after.
import type { Condition, Difference, RecordState, Rule, SegmentState, Variant } from '../schemas';
import { describeCondition, describeRule, quoteSome, shareOf, type SegmentNames } from './sentences';

/** A reviewer must see more of a list than a table's row shows. */
const NAMED = 20;

interface Field<State> {
  label: string;
  lines: (state: State, names: SegmentNames) => string[];
  conditions?: (state: State) => Condition[];
}
type Fields<State> = Record<keyof State & string, Field<State>>;

function variantLine(variant: Variant, variants: Variant[]): string {
  const { name, value, weight } = variant;
  const served = value === undefined ? '' : ` = ${JSON.stringify(value)}`;
  return `“${name}”${served}, weight ${weight} (${shareOf(variant, variants)}%)`;
}

function ruleLine(rule: Rule, names: SegmentNames): string {
  const { salt, variants = [], variantStickiness } = rule;
  return [
    `On for ${describeRule(rule, names, NAMED)}`,
    salt !== undefined && `drawn with the salt “${salt}”`,
    ...variants.map((variant) => `serving ${variantLine(variant, variants)}`),
    variantStickiness !== undefined &&
      `variants by ${variantStickiness === 'default' ? 'the user' : variantStickiness}`,
  ]
    .filter(Boolean)
    .join('; ');
}

const NAMING: Fields<Pick<RecordState, 'name' | 'description'>> = {
  name: { label: 'Name', lines: ({ name }) => [name] },
  description: { label: 'Description', lines: ({ description }) => (description ? [description] : []) },
};

const RECORD: Fields<RecordState> = {
  ...NAMING,
  enabled: { label: 'Switch', lines: ({ enabled }) => [enabled ? 'On' : 'Off'] },
  archived: { label: 'Archived', lines: ({ archived }) => [archived ? 'Yes' : 'No'] },
  percentage: { label: 'Audience', lines: ({ percentage }) => [`${percentage}%`] },
  tags: { label: 'Tags', lines: ({ tags }) => tags.map(({ text }) => text) },
  rules: {
    label: 'Rules',
    lines: ({ rules }, names) => rules.map((rule) => ruleLine(rule, names)),
    conditions: ({ rules }) => rules.flatMap(({ conditions }) => conditions),
  },
  variants: { label: 'Variants', lines: ({ variants }) => variants.map((one) => variantLine(one, variants)) },
  variantStickiness: {
    label: 'Variants stick to',
    lines: ({ variantStickiness }) => [variantStickiness ?? 'the user'],
  },
  offValue: { label: 'Value when off', lines: ({ offValue }) => [JSON.stringify(offValue ?? false)] },
};

const SEGMENT: Fields<SegmentState> = {
  ...NAMING,
  conditions: {
    label: 'Conditions',
    lines: ({ conditions }) => conditions.map((condition) => describeCondition(condition, NAMED)),
    conditions: ({ conditions }) => conditions,
  },
};

/** What the lines cannot show: how the lists that they cut short differ, each against the one that it replaces. */
function listChanges(before: Condition[], after: Condition[]): string[] {
  const isLong = ({ values }: Condition): boolean => values.length > NAMED + 1;
  const replaced = onlyIn(before, after);
  return onlyIn(after, before).flatMap((condition) => {
    const { attribute, operator, values } = condition;
    const place = replaced.findIndex((other) => other.attribute === attribute && other.operator === operator);
    const [counterpart] = place < 0 ? [] : replaced.splice(place, 1);
    if (!counterpart || !(isLong(condition) || isLong(counterpart))) return [];
    const [had, has] = [new Set(counterpart.values), new Set(values)];
    const [gained, lost] = [values.filter((one) => !had.has(one)), counterpart.values.filter((one) => !has.has(one))];
    const tell = (verb: string, list: string[]): string[] =>
      list.length > 0 ? [`The list for ${attribute} ${verb} ${quoteSome(list, NAMED, 'conjunction')}.`] : [];
    return [...tell('gains', gained), ...tell('loses', lost)];
  });
}

/** Each of the others stands for one equal condition, since two rules may hold the same list. */
function onlyIn(conditions: Condition[], others: Condition[]): Condition[] {
  const unmatched = others.map((condition) => JSON.stringify(condition));
  return conditions.filter((condition) => {
    const place = unmatched.indexOf(JSON.stringify(condition));
    if (place >= 0) unmatched.splice(place, 1);
    return place < 0;
  });
}

function compare<State>(
  fields: Fields<State>,
  before: State | null,
  after: State | null,
  names: SegmentNames,
): Difference[] {
  return (Object.keys(fields) as (keyof State & string)[]).flatMap((field) => {
    const values = [before?.[field], after?.[field]];
    const isBlank = (value: unknown): boolean =>
      Array.isArray(value) ? value.length === 0 : (value ?? '') === '' || (field === 'archived' && !value);
    if (before && after ? JSON.stringify(values[0]) === JSON.stringify(values[1]) : values.every(isBlank)) return [];

    const { label, lines, conditions } = fields[field];
    const notes = before && after && conditions ? listChanges(conditions(before), conditions(after)) : [];
    return { field, label, before: before ? lines(before, names) : [], after: after ? lines(after, names) : [], notes };
  });
}

/** The fields in which two states differ. Null stands for a record that is not there. */
export function recordDifferences(
  before: RecordState | null,
  after: RecordState | null,
  names: SegmentNames,
): Difference[] {
  const percentage = { ...RECORD.percentage, label: percentageLabel((after ?? before)?.rules ?? []) };
  return compare({ ...RECORD, percentage }, before, after, names);
}

/** Rules add to the audience, so beside them the percentage is for those whom no rule takes. */
export function percentageLabel(rules: unknown[]): string {
  return rules.length > 0 ? 'Everyone else' : RECORD.percentage.label;
}

export function segmentDifferences(before: SegmentState | null, after: SegmentState | null): Difference[] {
  return compare(SEGMENT, before, after, []);
}
