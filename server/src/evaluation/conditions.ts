import type { Condition } from '@halyard/shared-api/schemas';
import type { Operator } from '@halyard/shared-api/targeting/operators';
import SemVer from 'semver/classes/semver.js';
import type { Context } from './context';

/** A condition, ready to be tried on requests. */
export interface Check {
  condition: Condition;
  holds: Test;
}

type Test = (context: Context) => boolean;
type Compile = (condition: Condition) => Test;

function onText(prepare: (values: string[]) => (text: string) => boolean): Compile {
  return ({ attribute, values, ignoreCase }) => {
    const fits = prepare(ignoreCase ? values.map((value) => value.toLowerCase()) : values);
    return (context) => {
      const found = context.attribute(attribute);
      return found !== null && fits(ignoreCase ? found.lowerCase : found.text);
    };
  };
}

function onNumber(fits: (number: number, value: number) => boolean): Compile {
  return ({ attribute, values }) => {
    const value = Number(values[0]);
    return (context) => fits(context.attribute(attribute)?.number ?? NaN, value);
  };
}

/** `orders` are the results of the comparison that count: -1 for older than the value, 0 for equal, 1 for newer. */
function onVersion(...orders: number[]): Compile {
  return ({ attribute, values: [text = ''] }) => {
    const value = new SemVer(text);
    return (context) => orders.includes(context.attribute(attribute)?.version?.compare(value) ?? NaN);
  };
}

function onTime(fits: (now: number, value: number) => boolean): Compile {
  return ({ values: [text = ''] }) => {
    const value = Date.parse(text);
    return (context) => fits(context.now, value);
  };
}

const TESTS: Record<Operator, Compile> = {
  in: onText((values) => {
    const listed = new Set(values);
    return (text) => listed.has(text);
  }),
  startsWith: onText((values) => (text) => values.some((value) => text.startsWith(value))),
  endsWith: onText((values) => (text) => values.some((value) => text.endsWith(value))),
  contains: onText((values) => (text) => values.some((value) => text.includes(value))),
  numberEq: onNumber((number, value) => number === value),
  numberGt: onNumber((number, value) => number > value),
  numberGte: onNumber((number, value) => number >= value),
  numberLt: onNumber((number, value) => number < value),
  numberLte: onNumber((number, value) => number <= value),
  versionEq: onVersion(0),
  versionGt: onVersion(1),
  versionGte: onVersion(0, 1),
  versionLt: onVersion(-1),
  versionLte: onVersion(-1, 0),
  after: onTime((now, value) => now > value),
  before: onTime((now, value) => now < value),
};

export function toCheck(condition: Condition): Check {
  // During an upgrade, a newer server may have stored an operator that this one lacks. That lets nobody in.
  if (!Object.hasOwn(TESTS, condition.operator)) return { condition, holds: () => false };
  const test = TESTS[condition.operator](condition);
  return { condition, holds: condition.negate ? (context) => !test(context) : test };
}
