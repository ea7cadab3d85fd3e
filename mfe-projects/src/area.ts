import type { Area, LoadComponent } from '@halyard/shared-ui/contract';

const listPage: LoadComponent = async () => (await import('./list/project-list-page')).ProjectListPage;
const projectPage: LoadComponent = async () => (await import('./project/project-page')).ProjectPage;

export const area: Area = {
  server: '1.0.0',
  routes: {
    '/': listPage,
    '/projects': listPage,
    '/projects/:projectId': projectPage,
    // The same page, so that opening a flag's panel remounts nothing behind it.
    '/projects/:projectId/e/:environmentId/f/:flagId': projectPage,
    '/join/:id': async () => (await import('./members/join-page')).JoinPage,
  },
  links: [
    {
      label: 'Projects',
      path: '/projects',
      order: 10,
      icon: 'M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z',
    },
  ],
  uses: ['flags-table', 'flag-panel'],
};
