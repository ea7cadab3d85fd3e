import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

export default defineConfig(base, {
  testMatch: '*.spec.ts',
  outputDir: '../test-results/packaging',
  // Each test spends most of its time in one npm process.
  workers: 2,
  timeout: 900_000,
});
