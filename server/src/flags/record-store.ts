import type { Targeting } from '@halyard/shared-api/schemas';
import type { Selectable } from 'kysely';
import type { Database, Tables } from '../database/tables';
import type { StoredEnvironment } from '../environments/store';
import type { StoredFlag } from './flag-store';
import { parseTargeting, storeTargeting } from './targeting';

/** A flag's settings in one environment. */
export interface StoredRecord extends Targeting {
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
  environment: Pick<StoredEnvironment, 'projectId' | 'name' | 'protect' | 'requireApproval'>;
}

const COLUMNS = [
  'records.id',
  'flagId',
  'environmentId',
  'enabled',
  'archived',
  'percentage',
  'tags',
  'targeting',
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
    .select('requireApproval')
    .where((eb) => eb('records.id', '=', id).or('flagId', '=', id))
    .orderBy('records.seq')
    .execute();
  return rows.map(({ key, name, description, projectId, environmentName, protect, requireApproval, ...record }) => ({
    ...fromRow(record),
    flag: { id: record.flagId, key, name, description },
    environment: { projectId, name: environmentName, protect, requireApproval },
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
  return rows.map(fromRow);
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

type Row = Omit<Selectable<Tables['records']>, 'seq'>;

function settingsOf(record: StoredRecord): Omit<Row, 'id' | 'flagId' | 'environmentId'> {
  const { enabled, archived, percentage, tags, version } = record;
  return { enabled, archived, percentage, tags: JSON.stringify(tags), targeting: storeTargeting(record), version };
}

function fromRow({ id, flagId, environmentId, enabled, archived, percentage, version, ...json }: Row): StoredRecord {
  const tags = JSON.parse(json.tags) as string[];
  return { id, flagId, environmentId, enabled, archived, percentage, version, tags, ...parseTargeting(json.targeting) };
}
