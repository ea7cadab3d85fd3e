import type { BulkChange } from '@halyard/shared-api/schemas';
import type { Database } from '../database/tables';
import { listEnvironments } from '../environments/store';
import { findRecords } from '../flags/record-store';
import { notFound } from '../http/errors';
import { mapInTurn, type Plan, type Step } from './plan';

export async function planBulkChange(db: Database, projectId: string, input: BulkChange): Promise<Plan> {
  const { ids, change } = input;
  const environments = await listEnvironments(db, [projectId]);
  const steps = await mapInTurn(ids, async (id): Promise<Step> => {
    const record = (await findRecords(db, id)).find((candidate) => candidate.id === id);
    const environment = environments.find((candidate) => candidate.id === record?.environmentId);
    if (!record || !environment) throw notFound('flag');
    const place = { flag: record.flag, isDeleted: false, environment, record };
    return { place, change, basis: [record], warnings: [] };
  });

  // Switching off is the emergency stop, so it never conflicts.
  const isStop = change.enabled === false && change.archived === undefined;
  return {
    steps,
    cause: { kind: 'bulk', text: 'Part of a bulk change' },
    versions: isStop ? undefined : input.versions,
  };
}
