import type { Database } from '../database/tables';
import type { StoredEnvironment } from '../environments/store';
import type { StoredFlag } from './flag-store';

/** A flag's settings in one environment. */
export interface StoredRecord {
  id: string;
  flagId: string;
  environmentId: string;
  enabled: boolean;
  archived: boolean;
  percentage: number;
  tags: string[];
  version: number;
}

/** A record with the flag and the environment that it joins. */
export interface FlagRecord extends StoredRecord {
  flag: StoredFlag;
  environment: Pick<StoredEnvironment, 'projectId' | 'name' | 'protect'>;
}

const COLUMNS = [
  'records.id',
  'flagId',
  'environmentId',
  'enabled',
  'archived',
  'percentage',
  'tags',
  'records.version',
] as const;

/** The record with this id, or all the records of the flag with this id, oldest first. */
export async function findRecords(db: Database, id: string): Promise<FlagRecord[]> {
  const rows = await db
    .selectFrom('records')
    .innerJoin('flags', 'flags.id', 'records.flagId')
    .innerJoin('environments', 'environments.id', 'records.environmentId')
    .select(COLUMNS)
    .select(['key', 'flags.name', 'description', 'flags.projectId', 'environments.name as environmentName', 'protect'])
    .where((eb) => eb('records.id', '=', id).or('flagId', '=', id))
    .orderBy('records.seq')
    .execute();
  return rows.map(({ key, name, description, projectId, environmentName, protect, tags, ...record }) => ({
    ...record,
    tags: parseTags(tags),
    flag: { id: record.flagId, key, name, description },
    environment: { projectId, name: environmentName, protect },
  }));
}

/** Oldest first. */
export async function listRecords(db: Database, environmentIds: string[]): Promise<StoredRecord[]> {
  const rows = await db
    .selectFrom('records')
    .select(COLUMNS)
    .where('environmentId', 'in', environmentIds)
    .orderBy('seq')
    .execute();
  return rows.map((row) => ({ ...row, tags: parseTags(row.tags) }));
}

export async function insertRecords(tx: Database, records: StoredRecord[]): Promise<void> {
  const rows = records.map((record) => {
    const { id, flagId, environmentId } = record;
    return { id, flagId, environmentId, ...settingsOf(record) };
  });
  await tx.insertInto('records').values(rows).execute();
}

export async function updateRecord(tx: Database, record: StoredRecord): Promise<void> {
  await tx.updateTable('records').set(settingsOf(record)).where('id', '=', record.id).execute();
}

export async function deleteRecord(tx: Database, id: string): Promise<void> {
  await tx.deleteFrom('records').where('id', '=', id).execute();
}

type Settings = Pick<StoredRecord, 'enabled' | 'archived' | 'percentage' | 'version'> & { tags: string };

function settingsOf({ enabled, archived, percentage, tags, version }: StoredRecord): Settings {
  return { enabled, archived, percentage, tags: JSON.stringify(tags), version };
}

function parseTags(json: string): string[] {
  return JSON.parse(json) as string[];
}
