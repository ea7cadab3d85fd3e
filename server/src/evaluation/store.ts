import type { EnvironmentToken } from '@halyard/shared-api/schemas';
import type { Database } from '../database/tables';
import { findSegment } from '../segments/store';
import { toSegmentSnapshot, type Segments, type SegmentSnapshot } from './rules';

/** Tells one state of a project from another. The key is part of it since an import can bring an id back. */
export interface Stamp {
  revision: number;
  apiKey: string;
}

/** A project without its flags. */
export interface Outline extends Stamp {
  previousKey: { apiKey: string; expiresAt: number } | undefined;
  environmentIds: string[];
}

export type SdkTokenKind = EnvironmentToken['kind'];

export interface TokenRow {
  secretHash: string;
  kind: SdkTokenKind;
  environmentId: string;
}

export interface DefinitionRow {
  recordId: string;
  seq: number;
  flagId: string;
  environmentId: string;
  key: string;
  salt: string;
  name: string;
  enabled: boolean;
  archived: boolean;
  percentage: number;
  tags: string;
  targeting: string | null;
}

export async function listStamps(db: Database): Promise<Map<string, Stamp>> {
  const rows = await db.selectFrom('projects').select(['id', 'revision', 'apiKey']).execute();
  return new Map(rows.map((row) => [row.id, row]));
}

export async function findOutline(db: Database, projectId: string): Promise<Outline | undefined> {
  const rows = await db
    .selectFrom('projects')
    .leftJoin('environments', 'environments.projectId', 'projects.id')
    .select(['revision', 'apiKey', 'previousApiKey', 'previousApiKeyExpiresAt', 'environments.id as environmentId'])
    .where('projects.id', '=', projectId)
    .execute();
  if (!rows[0]) return undefined;
  const { revision, apiKey, previousApiKey, previousApiKeyExpiresAt: until } = rows[0];
  return {
    revision,
    apiKey,
    previousKey: previousApiKey && until ? { apiKey: previousApiKey, expiresAt: Date.parse(until) } : undefined,
    environmentIds: rows.flatMap(({ environmentId }) => environmentId ?? []),
  };
}

export function listTokenRows(db: Database, projectId: string): Promise<TokenRow[]> {
  return db
    .selectFrom('tokens')
    .innerJoin('environments', 'environments.id', 'tokens.environmentId')
    .select(['secretHash', 'kind', 'environments.id as environmentId'])
    .where('projectId', '=', projectId)
    .$narrowType<{ kind: SdkTokenKind }>()
    .execute();
}

/** The records of some flags or of some environments, oldest first. */
export async function listDefinitionRows(
  db: Database,
  column: 'flagId' | 'environmentId',
  ids: string[],
): Promise<DefinitionRow[]> {
  if (ids.length === 0) return [];
  return db
    .selectFrom('records')
    .innerJoin('flags', 'flags.id', 'records.flagId')
    .select(['records.id as recordId', 'records.seq', 'flagId', 'environmentId', 'key', 'salt', 'name'])
    .select(['enabled', 'archived', 'percentage', 'tags', 'targeting'])
    .where(column, 'in', ids)
    .orderBy('records.seq')
    .execute();
}

/** A project's segments. Their lists may be long, so only those that differ from the known ones are read. */
export async function readSegments(db: Database, projectId: string, known?: Segments): Promise<Segments> {
  const stamps = db.selectFrom('segments').select(['id', 'seq', 'name', 'digest']).where('projectId', '=', projectId);
  const segments = new Map<string, SegmentSnapshot>();
  for (const stamp of await stamps.execute()) {
    const kept = known?.get(stamp.id);
    if (kept?.digest === stamp.digest) {
      const isSame = kept.seq === stamp.seq && kept.name === stamp.name;
      segments.set(stamp.id, isSame ? kept : { ...stamp, checks: kept.checks });
    } else {
      const stored = await findSegment(db, stamp.id);
      if (stored) segments.set(stamp.id, toSegmentSnapshot({ ...stamp, ...stored }));
    }
  }
  return segments;
}
