import type { Area } from '@halyard/shared-ui/contract';

const BOOK = 'M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2zM12 7v13';
const INFO = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v5M12 8h.01';

export const area: Area = {
  server: '1.0.0',
  routes: {
    '/documentation': async () => (await import('./guides/guides-page')).GuidesPage,
    '/about': async () => (await import('./about/about-page')).AboutPage,
  },
  links: [
    { label: 'How-To Guides', path: '/documentation', order: 80, icon: BOOK },
    { label: 'About', path: '/about', order: 90, icon: INFO },
  ],
};
