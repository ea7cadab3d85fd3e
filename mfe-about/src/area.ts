import type { Area } from '@halyard/shared-ui/contract';

export const area: Area = {
  server: '1.0.0',
  routes: {
    '/about': async () => (await import('./about/about-page')).AboutPage,
  },
  links: [{ label: 'About', path: '/about', order: 90, icon: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v5M12 8h.01' }],
};
