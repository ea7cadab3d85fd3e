// A request is made against a state of things. When that state moves on, the request is stale.
import { hash } from 'node:crypto';
import type { RecordState } from '@halyard/shared-api/schemas';
import { quoteSome } from '@halyard/shared-api/targeting/sentences';
import type { Database } from '../database/tables';
import { findAnyFlag, findFlagByName } from '../flags/flag-store';
import { describeChange } from '../history/sentence';
import { listSegmentNames, nameSegments } from '../segments/names';
import { findUses } from '../segments/uses';
import type { RequestHead, Subject } from './store';

const TOLD_CHANGES = 5;

export interface Basis {
  /** The record's version. */
  record?: number;
  /** Where there is no record: a digest of the flag, if there is one. */
  flag?: string;
  /** Approving would bring the flag back. Its return elsewhere, as by a request beside this one, changes nothing here. */
  isDeleted?: boolean;
  /** Versions by id; 0 for a segment that is gone. */
  segments: Record<string, number>;
  /** The records that use the segment that is to change. */
  uses: string[];
}

export function digestOf(value: object): string {
  return hash('sha256', JSON.stringify(value), 'base64url').slice(0, 22);
}

/** The present state of a subject, and of the segments that bear on it. */
export async function readBasis(db: Database, subject: Subject, segmentIds: string[]): Promise<Basis> {
  const { projectId, environmentId, segmentId } = subject;
  const segments = Object.fromEntries(segmentIds.toSorted().map((id) => [id, 0]));
  if (segmentIds.length > 0) {
    const query = db.selectFrom('segments').select(['id', 'version']).where('projectId', '=', projectId);
    for (const { id, version } of await query.execute()) if (id in segments) segments[id] = version;
  }
  const uses = segmentId ? (await findUses(db, projectId, segmentId)).map(({ id }) => id) : [];
  return { segments, uses, ...(environmentId && (await readPlace(db, subject, environmentId))) };
}

async function readPlace(db: Database, subject: Subject, environmentId: string): Promise<Partial<Basis>> {
  const { projectId, flagId, name } = subject;
  const flag = await (flagId ? findAnyFlag(db, projectId, flagId) : findFlagByName(db, projectId, name));
  if (!flag) return {};
  const record = await db
    .selectFrom('records')
    .select('version')
    .where((eb) => eb.and({ flagId: flag.id, environmentId }))
    .executeTakeFirst();
  if (record) return { record: record.version };
  return { flag: digestOf({ ...flag, deletedAt: null }), isDeleted: 'deletedAt' in flag && flag.deletedAt !== null };
}

function compare(asked: Basis, now: Basis): { place: boolean; segments: string[]; uses: string[] } {
  const known = new Set(asked.uses);
  return {
    place: asked.record !== now.record || asked.flag !== now.flag || (now.isDeleted === true && !asked.isDeleted),
    segments: Object.keys(asked.segments).filter((id) => id in now.segments && asked.segments[id] !== now.segments[id]),
    uses: now.uses.filter((id) => !known.has(id)),
  };
}

export function isStale(asked: Basis, now: Basis): boolean {
  const { place, segments, uses } = compare(asked, now);
  return place || segments.length > 0 || uses.length > 0;
}

/** What has made a request stale, as sentences. */
export async function tellMeanwhile(db: Database, request: RequestHead, now: Basis): Promise<string[]> {
  if (!isStale(request.basis, now)) return [];
  const { projectId, segmentId } = request;
  const moved = compare(request.basis, now);
  const names = await listSegmentNames(db, [projectId]);
  const gained = (segmentId ? await findUses(db, projectId, segmentId) : [])
    .filter(({ id }) => moved.uses.includes(id))
    .map(({ name, environmentName }) => `${name} in ${environmentName}`);
  return [
    ...(moved.place ? await tellRecordChanges(db, request, names) : []),
    ...moved.segments.map((id) =>
      names.has(id) ? `The segment “${names.get(id)}” was changed` : 'A segment was deleted',
    ),
    ...(gained.length > 0 ? [`The segment is now also used by ${quoteSome(gained, TOLD_CHANGES, 'conjunction')}`] : []),
  ];
}

async function tellRecordChanges(db: Database, request: RequestHead, names: Map<string, string>): Promise<string[]> {
  const { id, flagId, environmentId } = request;
  if (!flagId) return ['A flag of this name was created'];
  const made = db
    .selectFrom('events')
    .select((eb) => eb.fn.min('seq').as('seq'))
    .where('subjectId', '=', id);
  const events = await db
    .selectFrom('events')
    .select(['actorLabel', 'before', 'after'])
    .where((eb) => eb.and({ subject: 'flag', flagId, environmentId }))
    .where('seq', '>', made)
    .orderBy('seq', 'desc')
    .limit(TOLD_CHANGES + 1)
    .execute();
  if (events.length === 0) return ['The flag was changed in another environment'];

  const parse = (json: string | null): RecordState | null => JSON.parse(json ?? 'null') as RecordState | null;
  const told = events.map((event, index) => {
    if (index === TOLD_CHANGES) return 'Earlier changes are in the flag’s history';
    const [before, after] = [parse(event.before), parse(event.after)];
    const rules = [before, after].flatMap((state) => state?.rules ?? []);
    return `${describeChange(before, after, nameSegments(rules, names))}, by ${event.actorLabel}`;
  });
  return told.reverse();
}
