import type { Database } from '../database/tables';

export interface ProjectRow {
  projectId: string;
  apiKey: string;
  environmentId: string | null;
}

export interface DefinitionRow {
  recordId: string;
  flagId: string;
  environmentId: string;
  key: string;
  salt: string;
  name: string;
  enabled: boolean;
  archived: boolean;
  percentage: number;
  tags: string;
}

/** A row for each environment of one project or of all, and one for a project that has none. */
export function listProjectRows(db: Database, projectId?: string): Promise<ProjectRow[]> {
  const query = db
    .selectFrom('projects')
    .leftJoin('environments', 'environments.projectId', 'projects.id')
    .select(['projects.id as projectId', 'apiKey', 'environments.id as environmentId']);
  return (projectId === undefined ? query : query.where('projects.id', '=', projectId)).execute();
}

/** The records of one flag or of all, oldest first. */
export function listDefinitionRows(db: Database, flagId?: string): Promise<DefinitionRow[]> {
  const query = db
    .selectFrom('records')
    .innerJoin('flags', 'flags.id', 'records.flagId')
    .select(['records.id as recordId', 'flagId', 'environmentId', 'key', 'salt', 'name'])
    .select(['enabled', 'archived', 'percentage', 'tags'])
    .orderBy('records.seq');
  return (flagId === undefined ? query : query.where('flagId', '=', flagId)).execute();
}
