// Every write to a record passes through this file, which checks the permission, writes the history and announces it.
import { randomUUID } from 'node:crypto';
import type { RecordChange, RecordState } from '@halyard/shared-api/schemas';
import type { MemberWrite } from '../access/in-project';
import { requireChange, writeRefusal } from '../access/protection';
import { requireVersion } from '../access/versions';
import type { StoredEnvironment } from '../environments/store';
import { addEvent, nextVersion } from '../history/store';
import { HttpError } from '../http/errors';
import { followChange, followDeletion, pauseSchedules } from '../schedules/follow-record';
import { requireSegments } from '../segments/require-segments';
import { findFlagByName, retireFlagsWithoutRecords, updateFlag, type StoredFlag } from './flag-store';
import { deleteRecord, findRecords, insertRecords, updateRecord, type FlagRecord } from './record-store';
import { NO_TARGETING, targetingOf } from './targeting';

/** Who gets a record, and what they get. */
export type Audience = Omit<RecordChange, 'name' | 'description' | 'enabled' | 'archived'>;

/** Gives a flag a record in an environment. It starts disabled. */
export async function addRecord(
  write: MemberWrite,
  flag: StoredFlag,
  environment: StoredEnvironment,
  settings: Audience,
  id: string = randomUUID(),
): Promise<FlagRecord> {
  requireChange(write, environment);
  const record = withChange(
    { ...blankRecord(flag, environment), id, version: await nextVersion(write.tx, id) },
    settings,
  );
  await createRecords(write, [record]);
  return record;
}

/** What a new record is before anything is set. */
export function blankRecord(flag: StoredFlag, environment: StoredEnvironment): FlagRecord {
  const ids = { id: '', flagId: flag.id, environmentId: environment.id };
  const defaults = { enabled: false, archived: false, percentage: 100, tags: [], ...NO_TARGETING, version: 1 };
  return { ...ids, ...defaults, flag, environment };
}

/** Adds records with the ids and the state that they had elsewhere, enabled ones too. */
export async function addImportedRecords(write: MemberWrite, records: FlagRecord[]): Promise<void> {
  for (const { environment } of records) requireChange(write, environment);
  const tidied = records.map((record) => withChange(record, stateOf(record)));
  await createRecords(write, tidied);
}

async function createRecords(write: MemberWrite, records: FlagRecord[]): Promise<void> {
  await requireSegments(
    write,
    records.flatMap(({ rules }) => rules),
  );
  await insertRecords(write.tx, records);
  for (const record of records) await report(write, record, null, stateOf(record));
}

/** Applies a change. With a `version`, only if the record is still at that one. */
export async function changeRecord(
  write: MemberWrite,
  before: FlagRecord,
  change: RecordChange,
  version?: number,
): Promise<FlagRecord> {
  requireChange(write, before.environment, onlySwitchesOff(before, change));
  requireVersion('flag', before, version);
  const after = changesAnything(before, change) ? await writeChange(write, before, change) : before;
  // It changes nothing in a record that is off already, but whoever asks for it wants the flag to stay off.
  if (change.enabled === false && !before.enabled) await pauseSchedules(write, after, 'switched off');
  return after;
}

async function writeChange(write: MemberWrite, before: FlagRecord, change: RecordChange): Promise<FlagRecord> {
  const after = withChange(before, change);
  await requireSegments(write, change.rules ?? []);
  if (after.flag.name !== before.flag.name || after.flag.description !== before.flag.description) {
    await changeEverywhere(write, before, after.flag);
  }
  return saveRecord(write, before, after);
}

export async function removeRecord(write: MemberWrite, record: FlagRecord): Promise<void> {
  requireChange(write, record.environment);
  await deleteRecord(write.tx, record.id);
  await retireFlagsWithoutRecords(write.tx, { id: record.flagId });
  await report(write, record, stateOf(record), null);
  await followDeletion(write, record);
}

export function changesAnything(record: FlagRecord, change: RecordChange): boolean {
  return JSON.stringify(stateOf(record)) !== JSON.stringify(stateOf(withChange(record, change)));
}

/** True also for a change that changes nothing. */
export function onlySwitchesOff(record: FlagRecord, change: RecordChange): boolean {
  return !changesAnything(record, { ...change, enabled: change.enabled || undefined });
}

/** The name and the description show in every environment, so changing them changes the flag's other records too. */
async function changeEverywhere(write: MemberWrite, record: FlagRecord, flag: StoredFlag): Promise<void> {
  const others = (await findRecords(write.tx, flag.id)).filter(({ id }) => id !== record.id);
  for (const { environment } of others) {
    const reason = writeRefusal(write, environment);
    if (reason === undefined) continue;
    throw new HttpError(403, `This flag's name and description also show in "${environment.name}". ${reason}`);
  }
  const holder = await findFlagByName(write.tx, write.projectId, flag.name);
  if (holder && holder.id !== flag.id)
    throw new HttpError(409, `This project already has a flag named "${holder.name}".`);

  await updateFlag(write.tx, flag);
  for (const other of others) await saveRecord(write, other, { ...other, flag });
}

async function saveRecord(write: MemberWrite, before: FlagRecord, changed: FlagRecord): Promise<FlagRecord> {
  const after = { ...changed, version: before.version + 1 };
  await updateRecord(write.tx, after);
  await report(write, after, stateOf(before), stateOf(after));
  await followChange(write, after, stateOf(before), stateOf(after));
  return after;
}

export function withChange(record: FlagRecord, change: RecordChange): FlagRecord {
  const { flag } = record;
  return {
    ...record,
    flag: { ...flag, name: change.name ?? flag.name, description: change.description ?? flag.description },
    enabled: change.enabled ?? record.enabled,
    archived: change.archived ?? record.archived,
    percentage: Math.round((change.percentage ?? record.percentage) * 100) / 100,
    tags: change.tags ? [...new Set(change.tags.map(({ text }) => text))] : record.tags,
    rules: change.rules ?? record.rules,
    variants: change.variants ?? record.variants,
    variantStickiness: change.variantStickiness === undefined ? record.variantStickiness : change.variantStickiness,
    offValue: change.offValue === undefined ? record.offValue : change.offValue,
  };
}

export function stateOf(record: FlagRecord): RecordState {
  const {
    flag: { name, description },
    enabled,
    archived,
    percentage,
  } = record;
  const tags = record.tags.map((text) => ({ text }));
  return { name, description, enabled, archived, percentage, tags, ...targetingOf(record) };
}

async function report(
  write: MemberWrite,
  record: FlagRecord,
  before: RecordState | null,
  after: RecordState | null,
): Promise<void> {
  const { id: subjectId, flagId, environmentId, environment } = record;
  const environmentName = environment.name;
  await addEvent(write, { subject: 'flag', subjectId, flagId, environmentId, environmentName, before, after });
  write.announce({ type: 'flag', projectId: write.projectId, flagId });
}
