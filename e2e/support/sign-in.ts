import type { Page } from '@playwright/test';

export const OWNER = 'owner@example.com';

/** Opens an address of the console and signs in through the trial provider's form. */
export async function signIn(page: Page, address = '/', email = OWNER): Promise<void> {
  await page.goto(address, { waitUntil: 'commit' });
  await submitSignInForm(page, email);
}

/** Resolves once the console is drawn. */
export async function submitSignInForm(page: Page, email = OWNER): Promise<void> {
  await page.getByLabel('Email', { exact: true }).fill(email);
  await page.getByRole('button', { name: 'Sign in' }).click();
  // Only the console has a top bar.
  await page.getByRole('banner', { includeHidden: true }).first().waitFor({ state: 'attached' });
}
