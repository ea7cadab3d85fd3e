import { randomUUID } from 'node:crypto';
import { MAX_FLAGS_PER_PROJECT } from '@halyard/shared-api/limits';
import type { CopyResult, SaveFlag, Targeting } from '@halyard/shared-api/schemas';
import type { MemberWrite } from '../access/in-project';
import { requireChange, writeRefusal } from '../access/protection';
import { requirePermission } from '../access/roles';
import { listEnvironments, type StoredEnvironment } from '../environments/store';
import { HttpError, notFound } from '../http/errors';
import { addRecord, changeRecord, stateOf } from './changes';
import { findFlagByName, insertFlag } from './flag-store';
import { chooseKey } from './keys';
import { findRecords, type FlagRecord } from './record-store';
import { targetingOf } from './targeting';

export type NewFlag = Pick<SaveFlag, 'key' | 'description' | 'percentage' | 'tags' | keyof Targeting> & {
  name: string;
};

/** Creates a flag in an environment. A name that other environments have adds a record to that same flag. */
export async function createFlag(
  write: MemberWrite,
  environment: StoredEnvironment,
  input: NewFlag,
): Promise<FlagRecord> {
  // Before the names are looked at, so that a refusal is about the right and not about a conflict.
  requireChange(write, environment);
  const { name, key, description, percentage, rules, variants, variantStickiness, offValue } = input;
  const settings = { percentage, tags: input.tags ?? [], rules, variants, variantStickiness, offValue };

  const existing = await findFlagByName(write.tx, write.projectId, name);
  if (!existing) {
    await requireRoomForFlag(write);
    const id = randomUUID();
    const flag = { id, name, description: description ?? '', key: await chooseKey(write, { id, name }, key) };
    await insertFlag(write.tx, write.projectId, flag);
    return addRecord(write, flag, environment, settings);
  }

  const twin = (await findRecords(write.tx, existing.id)).find(({ environmentId }) => environmentId === environment.id);
  if (twin) {
    const kind = twin.archived ? 'an archived flag' : 'a flag';
    throw new HttpError(409, `"${environment.name}" already has ${kind} named "${existing.name}".`);
  }
  if (key && key !== existing.key) {
    throw new HttpError(409, `The flag "${existing.name}" has the key "${existing.key}" in the other environments.`);
  }
  const record = await addRecord(write, existing, environment, settings);
  return description ? changeRecord(write, record, { description }) : record;
}

export async function requireRoomForFlag({ tx, projectId }: MemberWrite): Promise<void> {
  // A deleted flag has no comparable name, and asking by that lets the index alone answer.
  const { count } = await tx
    .selectFrom('flags')
    .select((eb) => eb.fn.count('comparableName').as('count'))
    .where('projectId', '=', projectId)
    .executeTakeFirstOrThrow();
  if (Number(count) >= MAX_FLAGS_PER_PROJECT) {
    throw new HttpError(
      409,
      `A project holds at most ${MAX_FLAGS_PER_PROJECT} flags. Delete some that are no longer used.`,
    );
  }
}

/** Adds the flag, with the audience, rules and variants of one record, to the environments that lack it. */
export async function copyFlag(write: MemberWrite, flagId: string, fromEnvironmentId?: string): Promise<CopyResult> {
  const records = (await findRecords(write.tx, flagId)).filter((record) => record.flagId === flagId);
  const source = records.find(({ environmentId }) => environmentId === (fromEnvironmentId ?? environmentId));
  if (!source) throw notFound('flag');
  requirePermission(write.role, 'flag:change');

  const { percentage, tags } = stateOf(source);
  const result: CopyResult = { copied: [], skipped: [] };
  for (const environment of await listEnvironments(write.tx, [write.projectId])) {
    if (records.some(({ environmentId }) => environmentId === environment.id)) continue;
    if (writeRefusal(write, environment) === undefined) {
      await addRecord(write, source.flag, environment, { percentage, tags, ...targetingOf(source) });
      result.copied.push(environment.id);
    } else {
      result.skipped.push(environment.id);
    }
  }
  return result;
}
