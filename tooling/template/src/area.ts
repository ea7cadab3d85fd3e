import type { Area } from '@halyard/shared-ui/contract';

export const area: Area = {
  server: '1.0.0',
  routes: {
    '/example': async () => (await import('./example-page')).ExamplePage,
  },
  links: [
    { label: 'Example', path: '/example', order: 50, icon: 'M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z' },
  ],
};
