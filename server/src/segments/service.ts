import type {
  SaveSegment,
  Segment,
  SegmentHistoryEntry,
  SegmentSummary,
  SegmentUse,
} from '@halyard/shared-api/schemas';
import { segmentDifferences } from '@halyard/shared-api/targeting/differences';
import { inProject } from '../access/in-project';
import { findRole, rolesOf } from '../access/roles';
import type { Database } from '../database/tables';
import type { Deps } from '../deps';
import { describeSegmentChange } from '../history/sentence';
import { parseSegment } from '../history/states';
import { causeText } from '../history/store';
import { notFound, required } from '../http/errors';
import { getProject } from '../projects/store';
import type { Actor } from '../users/actor';
import { addSegment, changeSegment, removeSegment } from './changes';
import { findSegment, listSegmentHeads, type StoredSegment } from './store';
import { findUses, listUses } from './uses';

/** Each entry holds the whole segment twice, and a segment may be large. */
const HISTORY_ENTRIES = 20;

export async function getSegments({ db }: Deps, actor: Actor, projectId: string): Promise<SegmentSummary[]> {
  await getProject(db, actor, projectId);
  const uses = await listUses(db, projectId);
  return (await listSegmentHeads(db, projectId)).map((segment) => summarize(segment, uses.get(segment.id) ?? []));
}

export async function getSegment({ db }: Deps, actor: Actor, id: string): Promise<Segment> {
  const segment = await requireSegment(db, id);
  if (!(await findRole(db, actor, segment.projectId))) throw notFound('segment');
  return view(db, segment);
}

export function saveSegment(deps: Deps, actor: Actor, input: SaveSegment): Promise<Segment> {
  const { segmentId: id, projectId, name, description = '', conditions } = input;
  if (id) {
    return inProject(deps, actor, { subject: 'segment', id }, async (write) => {
      if (projectId && projectId !== write.projectId) throw notFound('segment');
      return view(write.tx, await changeSegment(write, await requireSegment(write.tx, id), input, input.version));
    });
  }
  const state = { name: required(name, 'name'), description, conditions: required(conditions, 'conditions') };
  return inProject(deps, actor, { subject: 'project', id: required(projectId, 'projectId') }, async (write) =>
    view(write.tx, await addSegment(write, state)),
  );
}

export function deleteUnusedSegment(deps: Deps, actor: Actor, id: string): Promise<void> {
  return inProject(deps, actor, { subject: 'segment', id }, async (write) =>
    removeSegment(write, await requireSegment(write.tx, id)),
  );
}

/** The latest changes to a segment, deleted or not, newest first. */
export async function getSegmentHistory({ db }: Deps, actor: Actor, id: string): Promise<SegmentHistoryEntry[]> {
  const events = await db
    .selectFrom('events')
    .innerJoin(rolesOf(db, actor), 'roles.projectId', 'events.projectId')
    .select(['id', 'at', 'actorLabel', 'before', 'after', 'cause'])
    .where('subject', '=', 'segment')
    .where('subjectId', '=', id)
    .orderBy('seq', 'desc')
    .limit(HISTORY_ENTRIES)
    .execute();
  if (events.length === 0) throw notFound('segment');
  return events.map((event) => {
    const [before, after] = [parseSegment(event.before), parseSegment(event.after)];
    const told = { event: describeSegmentChange(before, after), differences: segmentDifferences(before, after) };
    return { historyId: event.id, eventTime: event.at, user: event.actorLabel, cause: causeText(event.cause), ...told };
  });
}

async function requireSegment(db: Database, id: string): Promise<StoredSegment> {
  const segment = await findSegment(db, id);
  if (!segment) throw notFound('segment');
  return segment;
}

function summarize(segment: Omit<StoredSegment, 'conditions'>, usedBy: SegmentUse[]): SegmentSummary {
  const { id, projectId, name, description, sentence, version } = segment;
  return { segmentId: id, projectId, name, description, sentence, usedBy, version };
}

async function view(db: Database, segment: StoredSegment): Promise<Segment> {
  return { ...summarize(segment, await findUses(db, segment.projectId, segment.id)), conditions: segment.conditions };
}
