import type { ProjectChange } from '../access/in-project';
import type { Database } from '../database/tables';
import { saltPrefix } from './bucket';
import type { Definition } from './evaluate';
import { listDefinitionRows, listProjectRows, type DefinitionRow, type ProjectRow } from './store';

export interface FlagSnapshot extends Definition {
  recordId: string;
  key: string;
  /** The status API's item up to the value of `enabled`, serialised ahead of the requests. */
  statusPrefix: string;
}

export interface EnvironmentSnapshot {
  /** Oldest first. */
  byFlagId: Map<string, FlagSnapshot>;
  byKey: Map<string, FlagSnapshot>;
}

export interface ProjectSnapshot {
  apiKey: string;
  environments: Map<string, EnvironmentSnapshot>;
}

/** Everything that evaluation needs, in memory. A change replaces one flag's entries and leaves the rest alone. */
export class Snapshots {
  readonly #byProjectId = new Map<string, ProjectSnapshot>();
  readonly #byApiKey = new Map<string, ProjectSnapshot>();

  static async load(db: Database): Promise<Snapshots> {
    const snapshots = new Snapshots();
    const environments = new Map<string, EnvironmentSnapshot>();
    for (const row of await listProjectRows(db)) {
      const environment = snapshots.#addProjectRow(row);
      if (row.environmentId !== null && environment) environments.set(row.environmentId, environment);
    }
    for (const row of await listDefinitionRows(db)) {
      const environment = environments.get(row.environmentId);
      if (environment) putFlag(environment, row);
    }
    return snapshots;
  }

  findProject(apiKey: string): ProjectSnapshot | undefined {
    return this.#byApiKey.get(apiKey);
  }

  /** Reads what a change touched, and gives the function that puts it in place, at once and without failing. */
  async prepare(db: Database, change: ProjectChange): Promise<() => void> {
    if (change.type === 'project') {
      const rows = await listProjectRows(db, change.projectId);
      return () => this.#replaceProject(change.projectId, rows);
    }
    const rows = await listDefinitionRows(db, change.flagId);
    return () => this.#replaceFlag(change.projectId, change.flagId, rows);
  }

  /** Environments that still exist keep their flags. */
  #replaceProject(projectId: string, rows: ProjectRow[]): void {
    const former = this.#byProjectId.get(projectId);
    this.#byProjectId.delete(projectId);
    if (former) this.#byApiKey.delete(former.apiKey);
    for (const row of rows) this.#addProjectRow(row, former);
  }

  #addProjectRow(
    { projectId, apiKey, environmentId }: ProjectRow,
    former?: ProjectSnapshot,
  ): EnvironmentSnapshot | undefined {
    const project: ProjectSnapshot = this.#byProjectId.get(projectId) ?? { apiKey, environments: new Map() };
    this.#byProjectId.set(projectId, project);
    this.#byApiKey.set(apiKey, project);
    if (environmentId === null) return undefined;
    const environment = former?.environments.get(environmentId) ?? { byFlagId: new Map(), byKey: new Map() };
    project.environments.set(environmentId, environment);
    return environment;
  }

  #replaceFlag(projectId: string, flagId: string, rows: DefinitionRow[]): void {
    for (const [environmentId, environment] of this.#byProjectId.get(projectId)?.environments ?? []) {
      const row = rows.find((candidate) => candidate.environmentId === environmentId);
      if (row) putFlag(environment, row);
      else removeFlag(environment, flagId);
    }
  }
}

function putFlag({ byFlagId, byKey }: EnvironmentSnapshot, row: DefinitionRow): void {
  const flag: FlagSnapshot = {
    recordId: row.recordId,
    key: row.key,
    enabled: row.enabled,
    archived: row.archived,
    tags: JSON.parse(row.tags) as string[],
    threshold: Math.round(row.percentage * 100),
    saltPrefix: saltPrefix(row.salt),
    statusPrefix: JSON.stringify({ name: row.name, flagId: row.flagId, enabled: null }).slice(0, -'null}'.length),
  };
  byFlagId.set(row.flagId, flag);
  byKey.set(row.key, flag);
}

function removeFlag({ byFlagId, byKey }: EnvironmentSnapshot, flagId: string): void {
  const flag = byFlagId.get(flagId);
  if (flag) byKey.delete(flag.key);
  byFlagId.delete(flagId);
}
