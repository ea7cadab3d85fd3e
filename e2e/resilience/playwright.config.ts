import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

export default defineConfig(base, {
  testMatch: '*.spec.ts',
  outputDir: '../test-results/resilience',
  workers: 2,
  timeout: 600_000,
});
