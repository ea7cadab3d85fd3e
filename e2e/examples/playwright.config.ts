import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

export default defineConfig(base, {
  testMatch: '*.spec.ts',
  outputDir: '../test-results/examples',
  // On a new machine, a test first downloads and compiles its language's SDK.
  timeout: 900_000,
});
