import { nodeTests } from '@halyard/tooling/jest';

export default nodeTests(import.meta.dirname);
