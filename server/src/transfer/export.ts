import { PROJECT_FILE_FORMAT, PROJECT_FILE_VERSION, type ProjectFile } from '@halyard/shared-api/schemas';
import type { Database } from '../database/tables';
import { listEnvironments } from '../environments/store';
import { listRecords } from '../flags/record-store';
import { notFound } from '../http/errors';
import { findProjectName, listSaltedFlags } from './store';

/** The project at one moment, whatever is written meanwhile. The caller checks who may read it. */
export function exportProject(db: Database, projectId: string): Promise<ProjectFile> {
  const snapshot = db.transaction().setIsolationLevel('repeatable read');
  return snapshot.execute(async (tx) => {
    const name = await findProjectName(tx, projectId);
    if (name === undefined) throw notFound('project');
    const environments = await listEnvironments(tx, [projectId]);
    const environmentIds = environments.map(({ id }) => id);
    const records = environmentIds.length > 0 ? await listRecords(tx, environmentIds) : [];
    const flags = await listSaltedFlags(tx, projectId);
    return {
      format: PROJECT_FILE_FORMAT,
      formatVersion: PROJECT_FILE_VERSION,
      exportedAt: new Date().toISOString(),
      projectId,
      name,
      environments: environments.map(({ id, name, protect }) => ({ environmentId: id, name, protect })),
      // Sorted here, since the databases order text differently.
      flags: flags.sort((a, b) => (a.key < b.key ? -1 : 1)),
      records: records.map(({ id, flagId, environmentId, enabled, archived, percentage, tags }) => {
        return { id, flagId, environmentId, enabled, archived, percentage, tags };
      }),
    };
  });
}
