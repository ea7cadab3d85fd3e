import { isDeepStrictEqual } from 'node:util';
import type { Promotion } from '@halyard/shared-api/schemas';
import type { Database } from '../database/tables';
import { listEnvironments, type StoredEnvironment } from '../environments/store';
import { stateOf } from '../flags/changes';
import { findRecords, type FlagRecord } from '../flags/record-store';
import { targetingOf } from '../flags/targeting';
import { notFound } from '../http/errors';
import { mapInTurn, type Plan, type Step } from './plan';

export async function planPromotion(db: Database, projectId: string, input: Promotion): Promise<Plan> {
  const environments = await listEnvironments(db, [projectId]);
  const [from, to] = [input.from, input.to].map((wanted) => environments.find(({ id }) => id === wanted));
  if (!from || !to) throw notFound('environment');

  const steps = await mapInTurn(input.flagIds, async (flagId): Promise<Step> => {
    const records = await findRecords(db, flagId);
    const [any] = records;
    if (any?.flagId !== flagId || any.environment.projectId !== projectId) throw notFound('flag');
    const [source, record] = [from, to].map(({ id }) => records.find(({ environmentId }) => environmentId === id));
    const place = { flag: any.flag, isDeleted: false, environment: to, record };
    const basis = [source, record].filter((one) => one !== undefined);
    if (!source) return { place, basis, change: {}, warnings: [], obstacle: `It is not in ${from.name}.` };
    return { place, basis, change: carried(source, record, input), warnings: warningsFor(source, record, to, input) };
  });
  return { steps, cause: { kind: 'promote', text: `Promoted from ${from.name}` }, versions: input.versions };
}

/** Only what differs, so that a request made from it asks for no more than its preview shows. */
function carried(source: FlagRecord, target: FlagRecord | undefined, input: Promotion): Step['change'] {
  const change = {
    // A new record would otherwise start at 100%, which nobody chose.
    ...(!target && { enabled: false, percentage: 0 }),
    ...(input.withSwitch && { enabled: source.enabled }),
    ...(input.withPercentage && { percentage: source.percentage }),
    tags: stateOf(source).tags,
    ...targetingOf(source),
  };
  if (!target) return change;

  const present: Record<string, unknown> = stateOf(target);
  const hasSameTags = isDeepStrictEqual(new Set(source.tags), new Set(target.tags));
  return Object.fromEntries(
    Object.entries(change).filter(([field, value]) =>
      field === 'tags' ? !hasSameTags : !isDeepStrictEqual(value, present[field]),
    ),
  );
}

function warningsFor(
  source: FlagRecord,
  target: FlagRecord | undefined,
  to: StoredEnvironment,
  { withPercentage }: Promotion,
): string[] {
  const warnings = [];
  if (source.archived) {
    warnings.push(`It is archived in ${source.environment.name}, so these settings are not in use there.`);
  }
  if (!target && !withPercentage && source.percentage > 0) {
    warnings.push(`It is new in ${to.name} and starts at 0%, since its ${source.percentage}% is not carried.`);
  }
  return warnings;
}
