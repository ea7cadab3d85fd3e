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

function onText(fits: (text: string, value: string) => boolean): Compile {
  return (condition) => {
    const { attribute, ignoreCase } = condition;
    const values = comparedValues(condition);
    return (context) => {
      const found = context.attribute(attribute);
      if (found === null) return false;
      const text = ignoreCase ? found.lowerCase : found.text;
      for (let index = 0; index < values.length; index++) if (fits(text, values[index] as string)) return true;
      return false;
    };
  };
}

function inList(condition: Condition): Test {
  const { attribute, ignoreCase } = condition;
  const listed = new Set(comparedValues(condition));
  return (context) => {
    const found = context.attribute(attribute);
    return found !== null && listed.has(ignoreCase ? found.lowerCase : found.text);
  };
}

function comparedValues({ values, ignoreCase }: Condition): string[] {
  return ignoreCase ? values.map((value) => value.toLowerCase()) : values;
}

function onNumber(fits: (number: number, value: number) => boolean): Compile {
  return ({ attribute, values }) => {
    const value = Number(values[0]);
    return (context) => fits(context.attribute(attribute)?.number ?? NaN, value);
  };
}

/** `order` is below 0 for a version older than the value, and above 0 for a newer one. */
function onVersion(fits: (order: number) => boolean): Compile {
  return ({ attribute, values: [text = ''] }) => {
    const value = new SemVer(text);
    return (context) => {
      const version = context.attribute(attribute)?.version;
      if (!version) return false;
      // As `compare` does, without its checks on the operands.
      const order = version.major - value.major || version.minor - value.minor || version.patch - value.patch;
      return fits(order || version.comparePre(value));
    };
  };
}

function onTime(fits: (now: number, value: number) => boolean): Compile {
  return ({ values: [text = ''] }) => {
    const value = Date.parse(text);
    return (context) => fits(context.now, value);
  };
}

const TESTS: Record<Operator, Compile> = {
  in: inList,
  startsWith: onText((text, value) => text.startsWith(value)),
  endsWith: onText((text, value) => text.endsWith(value)),
  contains: onText((text, value) => text.includes(value)),
  numberEq: onNumber((number, value) => number === value),
  numberGt: onNumber((number, value) => number > value),
  numberGte: onNumber((number, value) => number >= value),
  numberLt: onNumber((number, value) => number < value),
  numberLte: onNumber((number, value) => number <= value),
  versionEq: onVersion((order) => order === 0),
  versionGt: onVersion((order) => order > 0),
  versionGte: onVersion((order) => order >= 0),
  versionLt: onVersion((order) => order < 0),
  versionLte: onVersion((order) => order <= 0),
  after: onTime((now, value) => now > value),
  before: onTime((now, value) => now < value),
};

export function toCheck(condition: Condition): Check {
  // During an upgrade, a newer server may have stored an operator that this one lacks. That lets nobody in.
  if (!Object.hasOwn(TESTS, condition.operator)) return { condition, holds: () => false };
  const test = TESTS[condition.operator](condition);
  return { condition, holds: condition.negate ? (context) => !test(context) : test };
}
