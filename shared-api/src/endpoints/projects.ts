import { announce, queryClient, request, type Following } from '@halyard/shared-api';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { patchChangedFlag } from '../flag-cache';
import type { Environment, Project, SaveEnvironment, SaveProject } from '../schemas';
import { isNotFound, resource } from './resource';

function following(concerns: (projectId: string) => boolean): Following {
  return {
    refetchOn: (event) => event.type === 'project' && concerns(event.projectId),
    patchOn: async (event) => {
      if (event.type === 'flag' && concerns(event.projectId)) await patchChangedFlag(event);
    },
  };
}

/** Request counts change without an event, so they are polled: less often the more records a reply holds. */
function pollInterval(projects: Project[]): number {
  const records = projects.flatMap(({ environments }) => environments).reduce((n, { flags }) => n + flags.length, 0);
  return Math.max(15_000, records * 30);
}

const LIST_KEY = ['api', 'projects/all'];

export function useProjects(): UseQueryResult<Project[]> {
  return useQuery({
    ...resource<Project[]>(
      'projects/all',
      following(() => true),
    ),
    refetchInterval: ({ state }) => (state.data ? pollInterval(state.data) : false),
  });
}

function projectResource(id: string): ReturnType<typeof resource<Project>> {
  return resource<Project>(
    `projects/${encodeURIComponent(id)}`,
    following((changed) => changed === id),
  );
}

/** The list holds whole projects, so one opens from it with no wait, unless the list is about to change. */
function fromList(id: string): { initialData?: Project; initialDataUpdatedAt?: number } {
  const list = queryClient.getQueryState<Project[]>(LIST_KEY);
  if (!list || list.isInvalidated || list.fetchStatus !== 'idle') return {};
  return {
    initialData: list.data?.find(({ projectId }) => projectId === id),
    initialDataUpdatedAt: list.dataUpdatedAt,
  };
}

export function useProject(projectId: string): UseQueryResult<Project> {
  const id = projectId.toLowerCase();
  return useQuery({
    ...projectResource(id),
    ...fromList(id),
    refetchInterval: ({ state }) => (state.data && !isNotFound(state.error) ? pollInterval([state.data]) : false),
  });
}

/** The project as it is now, however fresh the cached one seems. */
export function reloadProject(projectId: string): Promise<Project> {
  return queryClient.query({ ...projectResource(projectId), staleTime: 0 });
}

/** Runs a call that changes a project, and resolves once the screen shows the change. */
export async function changeProject<Reply extends { projectId: string }>(call: Promise<Reply>): Promise<Reply> {
  const reply = await call;
  await announce({ type: 'project', projectId: reply.projectId });
  return reply;
}

export function saveProject(json: SaveProject): Promise<Project> {
  return changeProject(request<Project>('projects', { method: 'POST', json }));
}

export function saveEnvironment(json: SaveEnvironment): Promise<Environment> {
  return changeProject(request<Environment>('projects/environment', { method: 'POST', json }));
}

export async function deleteProject(projectId: string): Promise<void> {
  await request(`projects/${projectId}`, { method: 'DELETE' });
  queryClient.removeQueries({ queryKey: projectResource(projectId).queryKey });
  queryClient.setQueryData<Project[]>(LIST_KEY, (list) => list?.filter((project) => project.projectId !== projectId));
  void announce({ type: 'project', projectId });
}

export async function deleteEnvironment({ projectId, environmentId }: Environment): Promise<void> {
  await request(`projects/environment/${environmentId}`, { method: 'DELETE' });
  await announce({ type: 'project', projectId });
}

/** A project's environments without their flags, which in a big project is far less to fetch. */
export function useEnvironments(projectId: string): Environment[] {
  const refetchOn: Following['refetchOn'] = (event) => event.type === 'project' && event.projectId === projectId;
  return useQuery(resource<Project>(`projects/${projectId}?flags=false`, { refetchOn })).data?.environments ?? [];
}
