// Puts the evaluator's decision into words. The answer itself always comes from the evaluator.
import type { Explanation } from '@halyard/shared-api/schemas';
import { OPERATORS } from '@halyard/shared-api/targeting/operators';
import { describeCondition, quoteSome } from '@halyard/shared-api/targeting/sentences';
import { bucketOf, BUCKETS, type Bytes } from '../evaluation/bucket';
import type { Check } from '../evaluation/conditions';
import type { Context } from '../evaluation/context';
import {
  decide,
  DISABLED,
  isOn,
  LACKS_TAG,
  splitFor,
  stickyKey,
  type Decision,
  type Definition,
} from '../evaluation/evaluate';
import type { RuleSnapshot } from '../evaluation/rules';
import { drawVariant, variantKey } from '../evaluation/variants';

interface Told {
  sentence: string;
  drawn: boolean;
}

export function explain(
  flag: Definition,
  context: Context,
  random: () => number,
): Omit<Explanation, 'id' | 'environmentId'> {
  const decision = decide(flag, context, random);
  const split = splitFor(flag, decision);
  const variant = split && drawVariant(split, context, random);
  const reachedRules = decision !== DISABLED && decision !== LACKS_TAG;
  const tried = reachedRules ? flag.rules.slice(0, decision >= 0 ? decision + 1 : undefined) : [];
  const rules = tried.map((rule, index) => tellRule(rule, context, index === decision));
  const { step, sentence, drawn } = tellStep(flag, context, decision, rules);
  return {
    enabled: isOn(decision),
    variant: variant ? { name: variant.name, value: variant.value ?? variant.name } : null,
    step,
    sentence,
    drawn: drawn || rules.some((rule) => rule.drawn) || (split?.varies === true && !variantKey(split, context)),
    rules: rules.map((rule, index) => ({ included: index === decision, sentence: capitalize(rule.sentence) })),
  };
}

function tellStep(
  flag: Definition,
  context: Context,
  decision: Decision,
  rules: Told[],
): Told & Pick<Explanation, 'step'> {
  const certain = (step: Explanation['step'], sentence: string): Told & Pick<Explanation, 'step'> => ({
    step,
    sentence,
    drawn: false,
  });
  if (decision === DISABLED)
    return flag.archived ? certain('archived', 'The flag is archived.') : certain('disabled', 'The flag is disabled.');
  if (decision === LACKS_TAG)
    return certain('tags', `The flag is only for requests tagged ${quoteSome([...flag.tags])}.`);
  if (decision >= 0) return certain('rule', `Rule ${decision + 1} applies: ${rules[decision]?.sentence ?? ''}`);

  const start = rules.length > 0 ? 'No rule applies, and the flag' : 'The flag';
  const others = rules.length > 0 ? 'everyone else' : 'everyone';
  if (isCertain(flag)) return certain('percentage', `${start} is ${isOn(decision) ? 'on' : 'off'} for ${others}.`);
  const draw = tellDraw(flag, context.identity, 'this user', isOn(decision));
  const sentence = `${start} is on for ${flag.threshold / 100}% of ${others}: ${draw.sentence}.`;
  return { step: 'percentage', sentence, drawn: draw.drawn };
}

function tellRule(rule: RuleSnapshot, context: Context, included: boolean): Told {
  const failed = rule.checks.find(({ holds }) => !holds(context));
  if (failed) {
    const segment = rule.segments.find(({ checks }) => checks.includes(failed));
    const needs = `${segment ? `the segment “${segment.name}”` : 'it'} needs that ${describeCondition(failed.condition)}`;
    return { sentence: `${needs}, but ${tellValue(failed, context)}.`, drawn: false };
  }
  const key = stickyKey(rule, context);
  if (key === undefined) return { sentence: `it sticks to ${rule.stickiness ?? ''}, which is missing.`, drawn: false };

  const met =
    [
      ...rule.segments.map(({ name }) => `the user is in the segment “${name}”`),
      ...rule.own.map(({ condition }) => describeCondition(condition)),
    ].join(' and ') || 'it has no conditions';
  if (isCertain(rule)) return { sentence: included ? `${met}.` : `${met}, but it is set to 0%.`, drawn: false };
  const draw = tellDraw(rule, key, `this ${rule.stickiness ?? 'user'}`, included);
  return { sentence: `${met}. It is for ${rule.threshold / 100}% of those: ${draw.sentence}.`, drawn: draw.drawn };
}

function tellValue({ condition: { attribute, operator } }: Check, context: Context): string {
  const { kind } = OPERATORS[operator];
  if (kind === 'time') return Number.isNaN(context.now) ? 'the given time is no time' : 'that is not so now';
  const found = context.attribute(attribute);
  if (!found) return `${attribute} is missing`;
  const isUnreadable = (kind === 'number' && Number.isNaN(found.number)) || (kind === 'version' && !found.version);
  const wanted = kind === 'number' ? 'a number' : 'a version such as 2.1.0';
  return `${attribute} is “${found.text}”${isUnreadable ? `, which is not ${wanted}` : ''}`;
}

function isCertain({ threshold }: Definition | RuleSnapshot): boolean {
  return threshold === 0 || threshold === BUCKETS;
}

function tellDraw({ saltPrefix }: Definition | RuleSnapshot, key: Bytes | null, subject: string, isIn: boolean): Told {
  if (!key)
    return { sentence: `each such request is drawn, and this one fell ${isIn ? 'inside' : 'outside'}`, drawn: true };
  const from = `${(bucketOf(saltPrefix, key) + 1) / 100}%`;
  return {
    sentence: isIn ? `${subject} is in, from ${from} up` : `${subject} would be in from ${from} up`,
    drawn: false,
  };
}

/** An attribute's name keeps its case. */
function capitalize(sentence: string): string {
  return sentence.replace(/^(?:it|the) /, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}
