import type { Environment, Project } from '@halyard/shared-api/schemas';
import { getUsage } from '../analytics/service';
import type { Deps } from '../deps';
import { listEnvironments, type StoredEnvironment } from '../environments/store';
import { listFavoriteFlags } from '../flags/favorites';
import { listFlags } from '../flags/flag-store';
import { listRecords } from '../flags/record-store';
import { toFlag } from '../flags/view';
import { notFound } from '../http/errors';
import { listMembers } from '../members/store';
import type { Actor } from '../users/actor';
import { getProject, listProjects, type MemberProject } from './store';

/** The actor's projects with all that is in them, or just the one. It takes the same few queries whatever their size. */
export async function viewProjects(deps: Deps, actor: Actor, id?: string): Promise<Project[]> {
  const projects = await listProjects(deps.db, actor, id);
  if (projects.length === 0) return [];
  const projectIds = projects.map((project) => project.id);
  const members = await listMembers(deps.db, projectIds);
  const environments = await fillEnvironments(deps, actor, projects, await listEnvironments(deps.db, projectIds));

  const views = new Map<string, Project>();
  for (const { id: projectId, ...project } of projects) {
    views.set(projectId, { projectId, ...project, environments: [], projectUsers: [] });
  }
  for (const { projectId, ...member } of members) views.get(projectId)?.projectUsers.push(member);
  for (const environment of environments) views.get(environment.projectId)?.environments.push(environment);
  return [...views.values()];
}

export async function viewProject(deps: Deps, actor: Actor, id: string): Promise<Project> {
  const [project] = await viewProjects(deps, actor, id);
  if (!project) throw notFound('project');
  return project;
}

export async function viewEnvironment(deps: Deps, actor: Actor, stored: StoredEnvironment): Promise<Environment> {
  const project = await getProject(deps.db, actor, stored.projectId);
  const [environment] = await fillEnvironments(deps, actor, [project], [stored]);
  if (!environment) throw notFound('environment');
  return environment;
}

/** Joins in memory: a flag's name and description then leave the database once, not once for each environment. */
async function fillEnvironments(
  deps: Deps,
  actor: Actor,
  projects: MemberProject[],
  environments: StoredEnvironment[],
): Promise<Environment[]> {
  if (environments.length === 0) return [];
  const { db } = deps;
  const environmentIds = environments.map(({ id }) => id);
  const records = await listRecords(db, environmentIds);
  const projectsById = byId(projects);
  const flags = byId(records.length === 0 ? [] : await listFlags(db, [...projectsById.keys()]));
  const favorites = await listFavoriteFlags(db, actor);
  const recordIds = records.map(({ id }) => id);
  const usage = await getUsage(deps, recordIds, { environmentIds });

  const recordsByEnvironment = new Map(environmentIds.map((id) => [id, [] as typeof records]));
  for (const record of records) recordsByEnvironment.get(record.environmentId)?.push(record);

  return environments.flatMap((environment) => {
    const { id: environmentId, name, protect, projectId, version } = environment;
    const project = projectsById.get(projectId);
    if (!project) return [];
    const views = (recordsByEnvironment.get(environmentId) ?? []).flatMap((record) => {
      // A flag that was deleted between two of the queries is left out.
      const flag = flags.get(record.flagId);
      return flag ? toFlag(record, { flag, environment, project, favorites, usage }) : [];
    });
    return { environmentId, name, protect, projectId, apiKey: project.apiKey, version, flags: views };
  });
}

function byId<T extends { id: string }>(items: T[]): Map<string, T> {
  return new Map(items.map((item) => [item.id, item]));
}
