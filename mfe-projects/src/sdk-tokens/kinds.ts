import type { EnvironmentToken } from '@halyard/shared-api/schemas';

interface Kind {
  label: string;
  explanation: string;
  /** What follows the API's address in the SDK's settings. */
  path: string;
}

export const KINDS: Record<EnvironmentToken['kind'], Kind> = {
  server: {
    label: 'Server',
    explanation:
      'Downloads each flag’s audience and tags, and decides inside your application, even while Halyard is down. Keep it secret.',
    path: '/unleash',
  },
  frontend: {
    label: 'Frontend',
    explanation: 'Only asks which flags are on for a user. It may be shipped in a web page or a mobile app.',
    path: '/unleash/frontend',
  },
};
