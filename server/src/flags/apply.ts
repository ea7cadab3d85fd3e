// A change to a record is a value. It can be shown as a difference, and applied by one function: now, later, or after approval.
import type { Difference, RecordChange, RecordState } from '@halyard/shared-api/schemas';
import { recordDifferences } from '@halyard/shared-api/targeting/differences';
import type { MemberWrite } from '../access/in-project';
import { requireChange } from '../access/protection';
import { requireVersion } from '../access/versions';
import type { Database } from '../database/tables';
import { getEnvironment, type StoredEnvironment } from '../environments/store';
import { HttpError, notFound } from '../http/errors';
import { nameSegments } from '../segments/names';
import { addRecord, blankRecord, changeRecord, stateOf, withChange } from './changes';
import { requireRoomForFlag } from './create';
import { findAnyFlag, findFlagByName, reviveFlag, type StoredFlag } from './flag-store';
import { isReserved, RESERVED_DAYS } from './keys';
import { findRecords, type FlagRecord } from './record-store';

/** Where a change goes: a flag in an environment, whether or not it has a record there. */
export interface Place {
  flag: StoredFlag;
  /** The flag has no records left. A change brings it back. */
  isDeleted: boolean;
  environment: StoredEnvironment;
  record: FlagRecord | undefined;
}

/** A 404 unless both are in this project, and a 409 for a flag that was deleted too long ago. */
export async function findPlace(
  db: Database,
  projectId: string,
  ids: { flagId: string; environmentId: string },
): Promise<Place> {
  const environment = await getEnvironment(db, ids.environmentId);
  if (environment.projectId !== projectId) throw notFound('environment');
  const found = await findAnyFlag(db, projectId, ids.flagId);
  if (!found) throw notFound('flag');

  const { deletedAt, ...flag } = found;
  if (deletedAt !== null && !isReserved(deletedAt)) throw tooLateFor(flag.name);
  const record = (await findRecords(db, flag.id)).find(({ environmentId }) => environmentId === environment.id);
  return { flag, isDeleted: deletedAt !== null, environment, record };
}

export function tooLateFor(name: string): HttpError {
  return new HttpError(409, `"${name}" was deleted over ${RESERVED_DAYS} days ago, and cannot be brought back.`);
}

export interface Transition {
  /** Null where there is no record. */
  before: RecordState | null;
  after: RecordState | null;
}

/** What a change would make of a place. It checks no permission, and writes nothing. */
export function planChange(
  { flag, environment, record }: Omit<Place, 'isDeleted'>,
  change: RecordChange,
): Transition & { after: RecordState } {
  const after = stateOf(withChange(record ?? blankRecord(flag, environment), change));
  return { before: record ? stateOf(record) : null, after };
}

/** `segmentNames` are the project's, from `listSegmentNames`. */
export function differencesOf({ before, after }: Transition, segmentNames: Map<string, string>): Difference[] {
  const rules = [before, after].flatMap((state) => state?.rules ?? []);
  return recordDifferences(before, after, nameSegments(rules, segmentNames));
}

/** Changes the record, adding it first if there is none. With a `version`, only if the record is still at that one; 0 is none. */
export async function applyChange(
  write: MemberWrite,
  place: Place,
  change: RecordChange,
  version?: number,
): Promise<FlagRecord> {
  const { environment, record } = place;
  if (record) return changeRecord(write, record, change, version);

  // Before the names are looked at, so that a refusal is about the right and not about a conflict.
  requireChange(write, environment);
  // A change that was prepared for a record must not bring back a part of it, with defaults for the rest.
  requireVersion('flag', { version: 0 }, version);
  const { name, description, enabled, archived, ...audience } = change;
  const flag = place.isDeleted ? await bringBack(write, { ...place.flag, name: name ?? place.flag.name }) : place.flag;
  const added = await addRecord(write, flag, environment, audience, await findFormerRecordId(write.tx, place));
  return changeRecord(write, added, { name, description, enabled, archived });
}

async function bringBack(write: MemberWrite, flag: StoredFlag): Promise<StoredFlag> {
  const holder = await findFlagByName(write.tx, write.projectId, flag.name);
  if (holder) throw new HttpError(409, `Another flag is named "${holder.name}" now. Rename that one first.`);
  await requireRoomForFlag(write);
  await reviveFlag(write.tx, flag);
  return flag;
}

/** A record that comes back has the id that it had, and with it its history, unless an import has taken that id. */
async function findFormerRecordId(db: Database, { flag, environment }: Place): Promise<string | undefined> {
  const last = await db
    .selectFrom('events')
    .select('subjectId')
    .where((eb) => eb.and({ subject: 'flag', flagId: flag.id, environmentId: environment.id }))
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  return last && (await findRecords(db, last.subjectId)).length === 0 ? last.subjectId : undefined;
}
