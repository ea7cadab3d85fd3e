// What a request would do if it were approved now. The reviewer's view and the approval both come from here.
import type { Difference, RecordChange, SegmentUse } from '@halyard/shared-api/schemas';
import { segmentDifferences } from '@halyard/shared-api/targeting/differences';
import { segmentIdsOf } from '@halyard/shared-api/targeting/sentences';
import { describeSteps } from '@halyard/shared-api/targeting/steps';
import type { MemberWrite } from '../access/in-project';
import type { Database } from '../database/tables';
import { listEnvironments, type StoredEnvironment } from '../environments/store';
import { applyChange, differencesOf, findPlace, planChange, type Place, type Transition } from '../flags/apply';
import { changeRecord, removeRecord, stateOf, withChange } from '../flags/changes';
import { createFlag } from '../flags/create';
import { findAnyFlag, findFlagByName } from '../flags/flag-store';
import { describeSegmentChange } from '../history/sentence';
import { HttpError } from '../http/errors';
import { createSchedule } from '../schedules/create';
import { changeSegment, withSegmentChange } from '../segments/changes';
import { listSegmentNames } from '../segments/names';
import { findSegment } from '../segments/store';
import { findUses } from '../segments/uses';
import type { StoredRequest, Subject } from './store';
import { shorten, summarize } from './summary';

export interface Outcome {
  flagId?: string;
  scheduleId?: string;
  brakeUrl?: string;
}

export interface Plan {
  environmentName: string | null;
  summary: string;
  differences: Difference[];
  /** The segments whose conditions decide what the change means. */
  segmentIds: string[];
  usedBy: SegmentUse[];
  apply: (write: MemberWrite & { publicUrl: string }) => Promise<Outcome>;
}

type Planned = Subject & Pick<StoredRequest, 'id' | 'wish' | 'authorId' | 'authorLabel'>;

function gone(subject: string): HttpError {
  return new HttpError(409, `The ${subject} has been deleted, so this request cannot be applied.`);
}

/** Writes nothing. It is a 409 when the subject is gone. */
export async function planRequest(db: Database, request: Planned): Promise<Plan> {
  if (request.segmentId) return planSegment(db, request, request.segmentId);
  const { projectId, kind, name, wish } = request;
  const environment = (await listEnvironments(db, [projectId])).find(({ id }) => id === request.environmentId);
  if (!environment) throw gone('environment');
  const names = await listSegmentNames(db, [projectId]);

  const flag = await (request.flagId
    ? findAnyFlag(db, projectId, request.flagId)
    : findFlagByName(db, projectId, name));
  if (!flag && !request.flagId) return planNewFlag(request, environment, names);
  if (!flag) throw gone('flag');
  const place = await findPlace(db, projectId, { flagId: flag.id, environmentId: environment.id });
  if (kind === 'add') return planRecord(place, wish.change ?? {}, names);
  if (kind === 'create') {
    // As when a flag is created directly, a name that exists adds to that flag.
    const { key = flag.key, description, ...change } = wish.change ?? {};
    if (key !== flag.key) throw new HttpError(409, `The flag "${flag.name}" has the key "${flag.key}", not "${key}".`);
    return planRecord(place, { ...change, name: undefined, description: description || undefined }, names);
  }

  const { record } = place;
  if (!record) throw gone('flag');
  if (kind === 'remove') {
    const apply = (write: MemberWrite): Promise<Outcome> => removeRecord(write, record).then(() => ({}));
    return { ...describe(environment, { before: stateOf(record), after: null }, names), apply };
  }
  const { steps } = wish;
  if (!steps) return planRecord(place, wish.change ?? {}, names);

  const end = steps.reduce((state, { change }) => withChange(state, change), record);
  return {
    ...describe(environment, { before: stateOf(record), after: stateOf(end) }, names),
    summary: shorten(`A schedule to ${describeSteps(steps)}`),
    segmentIds: segmentIdsOf([record, ...steps.map(({ change }) => change)].flatMap(({ rules }) => rules ?? [])),
    apply(write) {
      const author = { userId: request.authorId, label: request.authorLabel };
      return createSchedule(write, record, steps, { author, changeRequestId: request.id });
    },
  };
}

function describe(
  environment: StoredEnvironment,
  transition: Transition,
  names: Map<string, string>,
): Omit<Plan, 'apply'> {
  const rules = [transition.before, transition.after].flatMap((state) => state?.rules ?? []);
  return {
    environmentName: environment.name,
    summary: summarize(transition, names),
    differences: differencesOf(transition, names),
    segmentIds: segmentIdsOf(rules),
    usedBy: [],
  };
}

function planRecord(place: Place, change: RecordChange, names: Map<string, string>): Plan {
  const described = describe(place.environment, planChange(place, change), names);
  const apply = async (write: MemberWrite): Promise<Outcome> => ({
    flagId: (await applyChange(write, place, change)).flagId,
  });
  if (place.record) return { ...described, apply };

  // A new record has no "before", yet its name and description replace those of the other environments.
  const blank = planChange(place, {}).after;
  const naming = { name: change.name, description: change.description };
  const renaming = differencesOf({ before: blank, after: planChange(place, naming).after }, names);
  const others = described.differences.filter(({ field }) => !renaming.some((other) => other.field === field));
  return { ...described, differences: [...renaming, ...others], apply };
}

function planNewFlag({ name, wish }: Planned, environment: StoredEnvironment, names: Map<string, string>): Plan {
  const { key, ...change } = wish.change ?? {};
  const flag = { id: '', key: '', name, description: '' };
  const described = describe(environment, planChange({ flag, environment, record: undefined }, change), names);
  if (key) described.differences.push({ field: 'key', label: 'Key', before: [], after: [key], notes: [] });
  return {
    ...described,
    async apply(write) {
      const created = await createFlag(write, environment, { ...change, name, key });
      await changeRecord(write, created, { enabled: change.enabled, archived: change.archived });
      return { flagId: created.flagId };
    },
  };
}

async function planSegment(db: Database, { projectId, wish }: Planned, segmentId: string): Promise<Plan> {
  const segment = await findSegment(db, segmentId);
  if (!segment) throw gone('segment');
  const after = withSegmentChange(segment, wish.change ?? {});
  return {
    environmentName: null,
    summary: shorten(describeSegmentChange(segment, after) || 'Nothing changes'),
    differences: segmentDifferences(segment, after),
    segmentIds: [segmentId],
    usedBy: await findUses(db, projectId, segmentId),
    apply: (write) => changeSegment(write, segment, after).then(() => ({})),
  };
}
