import type { Flag, FlagDetail } from '@halyard/shared-api/schemas';
import { getRequestList, getUsage, NEVER_EVALUATED, type Usage } from '../analytics/service';
import type { Deps } from '../deps';
import { notFound } from '../http/errors';
import { listProjects, type MemberProject } from '../projects/store';
import { countOpenRequests, type OpenRequests } from '../requests/store';
import { listSegmentNames, nameSegments } from '../segments/names';
import type { Actor } from '../users/actor';
import { listFavoriteFlags } from './favorites';
import type { StoredFlag } from './flag-store';
import { findRecords, type FlagRecord, type StoredRecord } from './record-store';

/** What a reply shows about a record beyond its own row. */
interface Surroundings {
  flag: StoredFlag;
  environment: FlagRecord['environment'];
  project: MemberProject;
  favorites: Set<string>;
  usage: Map<string, Usage>;
  segmentNames: Map<string, string>;
  countRequests: OpenRequests;
}

export function toFlag(record: StoredRecord, surroundings: Surroundings): Flag {
  const { flag, environment, project, favorites, usage, segmentNames } = surroundings;
  const { requests, requestCount, trend, lastEvaluatedAt } = usage.get(record.id) ?? NEVER_EVALUATED;
  const openRequests = surroundings.countRequests(record);
  return {
    id: record.id,
    flagId: flag.id,
    key: flag.key,
    name: flag.name,
    description: flag.description,
    enabled: record.enabled,
    archived: record.archived,
    favorite: favorites.has(flag.id),
    percentage: record.percentage,
    tags: record.tags.map((text) => ({ text })),
    rules: record.rules,
    variants: record.variants,
    variantStickiness: record.variantStickiness,
    offValue: record.offValue,
    segments: record.rules.length > 0 ? nameSegments(record.rules, segmentNames) : [],
    version: record.version,
    requests,
    requestCount,
    trend,
    lastEvaluatedAt,
    environmentId: record.environmentId,
    environmentName: environment.name,
    environmentProtected: environment.protect,
    environmentRequiresApproval: environment.requireApproval,
    projectId: project.id,
    projectName: project.name,
    role: project.role,
    ...(openRequests && { openRequests }),
  };
}

/** A flag's record in each environment that has it, oldest first. */
export async function getFlagRecords(deps: Deps, actor: Actor, flagId: string): Promise<Flag[]> {
  return viewRecords(deps, actor, await findRecords(deps.db, flagId));
}

/** A record with its requests; by `flagId`, the oldest record with the requests of every environment. */
export async function getFlagDetail(deps: Deps, actor: Actor, id: string, minutes: number): Promise<FlagDetail> {
  const records = await findRecords(deps.db, id);
  const [flag] = await viewRecords(deps, actor, records.slice(0, 1));
  return { ...flag, requestList: await getRequestList(deps, records, minutes) };
}

export async function viewRecord(deps: Deps, actor: Actor, record: FlagRecord): Promise<Flag> {
  const [flag] = await viewRecords(deps, actor, [record]);
  return flag;
}

/** Shows one flag's records. It is a 404 if there are none, or if they are not in one of the actor's projects. */
async function viewRecords(deps: Deps, actor: Actor, records: FlagRecord[]): Promise<[Flag, ...Flag[]]> {
  const [first, ...others] = records;
  const [project] = first ? await listProjects(deps.db, actor, first.environment.projectId) : [];
  if (!first || !project) throw notFound('flag');

  const favorites = await listFavoriteFlags(deps.db, actor, first.flagId);
  const usage = await getUsage(
    deps,
    records.map(({ id }) => id),
  );
  const segmentNames = await listSegmentNames(deps.db, [project.id]);
  const countRequests = await countOpenRequests(deps.db, [project.id], first.flagId);
  const view = (record: FlagRecord): Flag =>
    toFlag(record, { ...record, project, favorites, usage, segmentNames, countRequests });
  return [view(first), ...others.map(view)];
}
