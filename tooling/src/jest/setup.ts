import { jest } from '@jest/globals';

// Only a guard against hangs: no test measures time, and a busy machine must not fail one.
jest.setTimeout(120_000);
