import { PROJECT_FILE_FORMAT, type ProjectFile } from '@halyard/shared-api/schemas';
import type { Database } from '../database/tables';
import { listEnvironments } from '../environments/store';
import { listRecords } from '../flags/record-store';
import { storeTargeting, targetingOf } from '../flags/targeting';
import { notFound } from '../http/errors';
import { listSegments } from '../segments/store';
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
    const segments = await listSegments(tx, projectId);
    const hasTargeting = segments.length > 0 || records.some((record) => storeTargeting(record) !== null);
    return {
      format: PROJECT_FILE_FORMAT,
      // The lowest that can hold the project, so that older servers and programs still read what they can.
      formatVersion: environments.some(({ requireApproval }) => requireApproval) ? 3 : hasTargeting ? 2 : 1,
      exportedAt: new Date().toISOString(),
      projectId,
      name,
      environments: environments.map(({ id, name, protect, requireApproval }) => ({
        environmentId: id,
        name,
        protect,
        ...(requireApproval && { requireApproval }),
      })),
      // Sorted here, since the databases order text differently.
      flags: flags.sort((a, b) => (a.key < b.key ? -1 : 1)),
      ...(segments.length > 0 && {
        segments: segments.map(({ id, name, description, conditions }) => ({
          segmentId: id,
          name,
          description,
          conditions,
        })),
      }),
      records: records.map((record) => {
        const { id, flagId, environmentId, enabled, archived, percentage, tags } = record;
        const targeting = storeTargeting(record) === null ? {} : targetingOf(record);
        return { id, flagId, environmentId, enabled, archived, percentage, tags, ...targeting };
      }),
    };
  });
}
