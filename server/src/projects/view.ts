import type { Environment, Flag, Project } from '@halyard/shared-api/schemas';
import { z } from 'zod';
import { getUsage } from '../analytics/service';
import type { Deps } from '../deps';
import { listEnvironments, type StoredEnvironment } from '../environments/store';
import { listFavoriteFlags } from '../flags/favorites';
import { listFlags } from '../flags/flag-store';
import { listRecords } from '../flags/record-store';
import { toFlag } from '../flags/view';
import { notFound } from '../http/errors';
import { listMembers } from '../members/store';
import { countOpenRequests } from '../requests/store';
import { listSegmentNames } from '../segments/names';
import { forEachInSlices } from '../slices';
import type { Actor } from '../users/actor';
import { getProject, listProjects, type MemberProject } from './store';

export const viewOptions = z.object({
  flags: z
    .stringbool()
    .default(true)
    .describe('With false, the reply lists no flags, which is quicker in a big project'),
});
type ViewOptions = z.infer<typeof viewOptions>;

const WHOLE: ViewOptions = { flags: true };

/** The actor's projects with all that is in them, or just the one. It takes the same few queries whatever their size. */
export async function viewProjects(deps: Deps, actor: Actor, id?: string, options = WHOLE): Promise<Project[]> {
  const projects = await listProjects(deps.db, actor, id);
  if (projects.length === 0) return [];
  const projectIds = projects.map((project) => project.id);
  const members = await listMembers(deps.db, projectIds);
  const environments = await listEnvironments(deps.db, projectIds);
  const flags = options.flags ? await viewFlags(deps, actor, projects, environments) : undefined;

  const views = new Map<string, Project>();
  for (const { id: projectId, ...project } of projects) {
    views.set(projectId, { projectId, ...project, environments: [], projectUsers: [] });
  }
  for (const { projectId, ...member } of members) views.get(projectId)?.projectUsers.push(member);
  for (const environment of environments) {
    const project = views.get(environment.projectId);
    project?.environments.push(toEnvironment(environment, project.apiKey, flags?.get(environment.id)));
  }
  return [...views.values()];
}

export async function viewProject(deps: Deps, actor: Actor, id: string, options = WHOLE): Promise<Project> {
  const [project] = await viewProjects(deps, actor, id, options);
  if (!project) throw notFound('project');
  return project;
}

export async function viewEnvironment(
  deps: Deps,
  actor: Actor,
  environment: StoredEnvironment,
  options: ViewOptions,
): Promise<Environment> {
  const project = await getProject(deps.db, actor, environment.projectId);
  const flags = options.flags ? await viewFlags(deps, actor, [project], [environment]) : undefined;
  return toEnvironment(environment, project.apiKey, flags?.get(environment.id));
}

function toEnvironment({ id, ...environment }: StoredEnvironment, apiKey: string, flags: Flag[] = []): Environment {
  return { environmentId: id, ...environment, apiKey, flags };
}

/** The records of each environment. Joined in memory, so that a flag's name and description are read only once. */
async function viewFlags(
  deps: Deps,
  actor: Actor,
  projects: MemberProject[],
  environments: StoredEnvironment[],
): Promise<Map<string, Flag[]>> {
  const views = new Map<string, Flag[]>(environments.map(({ id }) => [id, []]));
  const environmentIds = [...views.keys()];
  const records = environmentIds.length === 0 ? [] : await listRecords(deps.db, environmentIds);
  if (records.length === 0) return views;

  const projectsById = byId(projects);
  const environmentsById = byId(environments);
  const flagsById = byId(await listFlags(deps.db, [...projectsById.keys()]));
  const favorites = await listFavoriteFlags(deps.db, actor);
  const segmentNames = await listSegmentNames(deps.db, [...projectsById.keys()]);
  const countRequests = await countOpenRequests(deps.db, [...projectsById.keys()]);
  const recordIds = records.map(({ id }) => id);
  const usage = await getUsage(deps, recordIds, { environmentIds });

  await forEachInSlices(records, (record) => {
    const flag = flagsById.get(record.flagId);
    const environment = environmentsById.get(record.environmentId);
    const project = environment && projectsById.get(environment.projectId);
    // A flag that was deleted between two of the queries is left out.
    if (flag && project)
      views
        .get(environment.id)
        ?.push(toFlag(record, { flag, environment, project, favorites, usage, segmentNames, countRequests }));
  });
  return views;
}

function byId<T extends { id: string }>(items: T[]): Map<string, T> {
  return new Map(items.map((item) => [item.id, item]));
}
