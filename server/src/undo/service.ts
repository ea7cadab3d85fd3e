import type { Environment, Flag, RestoreMode, RestorePreview, Segment } from '@halyard/shared-api/schemas';
import { can, type Role } from '@halyard/shared-auth/permissions';
import { inProject } from '../access/in-project';
import { requirePermission } from '../access/roles';
import { requireVersion } from '../access/versions';
import { findVisibleEvent } from '../activity/store';
import type { Database } from '../database/tables';
import type { Deps } from '../deps';
import { getEnvironment } from '../environments/store';
import { findRecords } from '../flags/record-store';
import { viewRecord } from '../flags/view';
import { utcMinute } from '../history/sentence';
import type { Cause } from '../history/store';
import { HttpError, notFound } from '../http/errors';
import { viewEnvironment } from '../projects/view';
import { getSegment } from '../segments/service';
import type { Actor } from '../users/actor';
import { planEnvironment } from './environment-plan';
import { planFlag } from './flag-plan';
import type { Plan, Wish } from './plan';
import { planSegment } from './segment-plan';

const PLANNERS: Partial<Record<string, (wish: Wish) => Promise<Plan>>> = {
  flag: planFlag,
  segment: planSegment,
  environment: planEnvironment,
};

/** Any member may look. What would stop the restore is part of the reply, and not an error. */
export async function previewRestore(
  { db }: Deps,
  actor: Actor,
  id: string,
  mode: RestoreMode,
): Promise<RestorePreview> {
  const event = await getEntry(db, actor, id);
  try {
    const plan = await planFor({ db, event, mode, role: event.role });
    const { target, differences, change, notes, version } = plan;
    return { target, differences, change, notes, version, ...verdictOn(plan, event.role) };
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    return { target: {}, differences: [], change: {}, notes: [], version: 0, refusal: error.detail, mayRequest: false };
  }
}

export function verdictOn(
  { refusal, obstacle, isRequestable }: Pick<Plan, 'refusal' | 'obstacle' | 'isRequestable'>,
  role: Role,
): Pick<RestorePreview, 'refusal' | 'mayRequest'> {
  const lacksOnlyTheRight = refusal !== undefined && obstacle === undefined;
  return {
    refusal: obstacle ?? refusal ?? null,
    mayRequest: lacksOnlyTheRight && isRequestable && can(role, 'change:request'),
  };
}

/** With a `version`, only if what the preview showed still holds. */
export async function restoreEntry(
  deps: Deps,
  actor: Actor,
  id: string,
  { mode, version }: { mode: RestoreMode; version?: number },
): Promise<Flag | Segment | Environment> {
  const event = await getEntry(deps.db, actor, id);
  const changedId = await inProject(deps, actor, { subject: 'project', id: event.projectId }, async (write) => {
    requirePermission(write.role, 'flag:change');
    const plan = await planFor({ db: write.tx, event, mode, role: write.role });
    if (plan.refusal) throw new HttpError(403, plan.refusal);
    // Switching off is the emergency stop, so it never conflicts.
    const isStop = Object.keys(plan.change).length === 1 && plan.change.enabled === false;
    if (!isStop) requireVersion(event.subject, plan, version);
    if (plan.obstacle) throw new HttpError(409, plan.obstacle);
    return plan.apply({ ...write, cause: causeOf(event, mode) });
  });

  if (event.subject === 'segment') return getSegment(deps, actor, changedId);
  if (event.subject === 'environment') {
    return viewEnvironment(deps, actor, await getEnvironment(deps.db, changedId), { flags: true });
  }
  const [record] = await findRecords(deps.db, changedId);
  if (!record) throw notFound('flag');
  return viewRecord(deps, actor, record);
}

async function getEntry(db: Database, actor: Actor, id: string): Promise<Wish['event'] & { role: Role }> {
  const event = await findVisibleEvent(db, actor, id);
  if (!event) throw notFound('history entry');
  return event;
}

function planFor(wish: Wish): Promise<Plan> {
  const planner = PLANNERS[wish.event.subject];
  if (planner) return planner(wish);
  throw new HttpError(
    409,
    `Only changes to flags, segments and environments can be restored. Change this ${wish.event.subject} where it is managed.`,
  );
}

function causeOf({ id, at, after }: Wish['event'], mode: RestoreMode): Cause {
  const undone = after === null ? 'deletion' : 'change';
  const verb = mode === 'restore' && after !== null ? 'Restored to the state of' : `Undid the ${undone} of`;
  return { kind: 'restore', id, text: `${verb} ${utcMinute(at)}` };
}
