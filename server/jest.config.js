import { nodeTests } from '@halyard/tooling/jest';

export default {
  ...nodeTests(import.meta.dirname),
  // These need PostgreSQL itself, so they belong to `npm run test:postgres` alone.
  testPathIgnorePatterns: process.env.TEST_DATABASE_URL ? [] : ['\\.postgres\\.test\\.ts$'],
};
