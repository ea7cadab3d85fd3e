import type { BulkItem, BulkResult } from '@halyard/shared-api/schemas';
import { can, environmentRefusal, type Role } from '@halyard/shared-auth/permissions';
import { inProject } from '../access/in-project';
import { findRole } from '../access/roles';
import { getUsage } from '../analytics/service';
import type { Database } from '../database/tables';
import type { Deps } from '../deps';
import { applyChange, differencesOf, planChange } from '../flags/apply';
import { onlySwitchesOff } from '../flags/changes';
import { HttpError, notFound } from '../http/errors';
import { listSegmentNames } from '../segments/names';
import type { Actor } from '../users/actor';
import { mapInTurn, type Plan, type Step } from './plan';
import { audienceWarnings } from './warnings';

type Planner = (db: Database) => Promise<Plan>;

/** Takes no lock: the versions that it gives are what makes applying it safe. */
export async function previewPlan(deps: Deps, actor: Actor, projectId: string, plan: Planner): Promise<BulkResult> {
  const role = await findRole(deps.db, actor, projectId);
  if (role === undefined) throw notFound('project');
  const { steps } = await plan(deps.db);
  return { projectId, applied: false, items: await describe(deps, projectId, role, steps) };
}

/** Applies every step in one transaction, so one that is refused undoes them all. */
export async function applyPlan(deps: Deps, actor: Actor, projectId: string, plan: Planner): Promise<BulkResult> {
  const { role, steps, saved } = await inProject(deps, actor, { subject: 'project', id: projectId }, async (write) => {
    const { steps, cause, versions } = await plan(write.tx);
    for (const step of steps) {
      const reason = refusalOf(write.role, step);
      if (reason !== undefined) throw refuse(403, step, reason);
    }
    for (const step of steps) if (step.obstacle !== undefined) throw refuse(409, step, step.obstacle);
    if (versions) requireUnmoved(steps, versions);

    const saved = await mapInTurn(steps, ({ place, change }) => applyChange({ ...write, cause }, place, change));
    return { role: write.role, steps, saved };
  });
  const items = await describe(deps, projectId, role, steps);
  return { projectId, applied: true, items: items.map((item, index) => ({ ...item, id: saved[index]?.id ?? null })) };
}

function refuse(status: number, { place: { flag, environment } }: Step, reason: string): HttpError {
  return new HttpError(status, `Nothing was changed, because of "${flag.name}" in ${environment.name}. ${reason}`);
}

function refusalOf(role: Role, { place: { environment, record }, change }: Step): string | undefined {
  return environmentRefusal(role, environment, record !== undefined && onlySwitchesOff(record, change));
}

function requireUnmoved(steps: Step[], versions: Record<string, number>): void {
  const records = steps.flatMap(({ basis }) => basis);
  const moved = records.find(({ id, version }) => versions[id] !== version);
  if (!moved && Object.keys(versions).length === records.length) return;
  const what = moved ? `"${moved.flag.name}" has changed in ${moved.environment.name}` : 'a record has been deleted';
  throw new HttpError(409, `Nothing was changed, because ${what} since the preview. Check it, then try again.`);
}

async function describe(deps: Deps, projectId: string, role: Role, steps: Step[]): Promise<BulkItem[]> {
  const segmentNames = await listSegmentNames(deps.db, [projectId]);
  const archived = steps.flatMap(({ place, change }) => (change.archived && place.record ? place.record.id : []));
  const usage = await getUsage(deps, archived);

  return steps.map((step) => {
    const { place, change, basis, warnings, obstacle } = step;
    const { flag, environment, record } = place;
    const transition = obstacle === undefined ? planChange(place, change) : undefined;
    const refusal = obstacle ?? refusalOf(role, step) ?? null;
    const lastEvaluatedAt = (record && usage.get(record.id)?.lastEvaluatedAt) ?? null;
    return {
      id: record?.id ?? null,
      flagId: flag.id,
      key: flag.key,
      name: flag.name,
      environmentId: environment.id,
      environmentName: environment.name,
      change,
      differences: transition ? differencesOf(transition, segmentNames) : [],
      warnings: transition ? [...warnings, ...audienceWarnings(transition, lastEvaluatedAt)] : [],
      refusal,
      mayRequest: refusal !== null && obstacle === undefined && can(role, 'change:request'),
      versions: Object.fromEntries(basis.map(({ id, version }) => [id, version])),
    };
  });
}
