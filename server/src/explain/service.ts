import { comparableName } from '@halyard/shared-api/limits';
import { MAX_EXPLAINED_FLAGS, type ExplainRequest, type Explanations } from '@halyard/shared-api/schemas';
import type { Deps } from '../deps';
import { listEnvironments } from '../environments/store';
import { toSnapshot, type FlagSnapshot } from '../evaluation/environment-snapshot';
import { readFlatContext, readIdentity } from '../evaluation/read-context';
import { listDefinitionRows, readSegments } from '../evaluation/store';
import { withChange } from '../flags/changes';
import { listFlags } from '../flags/flag-store';
import { findRecords } from '../flags/record-store';
import { storeTargeting } from '../flags/targeting';
import { notFound } from '../http/errors';
import { getProject } from '../projects/store';
import { requireSegments } from '../segments/require-segments';
import { forEachInSlices } from '../slices';
import type { Actor } from '../users/actor';
import { listAttributes } from './attributes';
import { explain } from './explain';

/** Answers from the very snapshots that applications are served from, by name, a page at a time. */
export async function explainFlags(
  deps: Deps,
  actor: Actor,
  projectId: string,
  input: ExplainRequest,
): Promise<Explanations> {
  const { db, snapshots } = deps;
  const { userId, tags, flagId, search = '', offset = 0, limit = MAX_EXPLAINED_FLAGS } = input;
  await getProject(db, actor, projectId);
  // Read here too, so that a refusal names the field that the caller sent.
  readIdentity(userId, 'userId');
  const context = readFlatContext({ ...input.context, ...(userId && { targetingKey: userId }), ...(tags && { tags }) });
  const draft = input.draft && (await tryDraft(deps, projectId, input.draft));

  const sought = comparableName(search);
  const inScope = (await listFlags(db, [projectId])).filter(({ id }) => id === (flagId ?? id));
  const flags = inScope
    .filter(({ name, key }) => !sought || [name, key].some((text) => comparableName(text).includes(sought)))
    .sort((a, b) => byName.compare(a.name, b.name));
  const environments = await listEnvironments(db, [projectId]);
  const served = snapshots.projects.get(projectId)?.environments;

  const page = flags
    .slice(offset, offset + limit)
    .map(({ id, key, name }): Explanations['flags'][number] => ({ flagId: id, key, name, answers: [] }));
  const cells = page.flatMap((flag) => environments.map(({ id }) => ({ flag, environmentId: id })));
  await forEachInSlices(cells, ({ flag, environmentId }) => {
    const saved = served?.get(environmentId)?.byFlagId.get(flag.flagId);
    if (!saved) return;
    const definition = saved.recordId === draft?.recordId ? draft : saved;
    flag.answers.push({ id: saved.recordId, environmentId, ...explain(definition, context, Math.random) });
  });
  const definitions = draft
    ? [draft]
    : environments.flatMap(({ id }) => inScope.flatMap((flag) => served?.get(id)?.byFlagId.get(flag.id) ?? []));
  return {
    environments: environments.map(({ id, name, protect }) => ({ environmentId: id, name, protect })),
    flags: page,
    total: flags.length,
    attributes: await listAttributes(definitions),
  };
}

const byName = new Intl.Collator('en', { numeric: true });

/** The record as evaluation would hold it after a save of the draft. */
async function tryDraft(
  { db, snapshots }: Deps,
  projectId: string,
  { id, tags, ...change }: NonNullable<ExplainRequest['draft']>,
): Promise<FlagSnapshot> {
  const saved = (await findRecords(db, id)).find(
    (record) => record.id === id && record.environment.projectId === projectId,
  );
  const row = saved && (await listDefinitionRows(db, 'flagId', [saved.flagId])).find(({ recordId }) => recordId === id);
  if (!saved || !row) throw notFound('flag');
  await requireSegments({ tx: db, projectId }, change.rules ?? []);

  const record = withChange(saved, { ...change, tags: tags ?? undefined });
  const { enabled, percentage } = record;
  const segments = await readSegments(db, projectId, snapshots.projects.get(projectId)?.segments);
  return toSnapshot(
    { ...row, enabled, percentage, tags: JSON.stringify(record.tags), targeting: storeTargeting(record) },
    segments,
  );
}
