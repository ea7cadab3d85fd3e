import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expectAccessible } from './support/accessibility';
import { expect, test } from './support/fixtures';
import { seedEnvironment, seedFlag, seedProject } from './support/seed';
import { signIn } from './support/sign-in';

test('every tab of About and the guides is accessible in both themes, and fits a phone', async ({ page }) => {
  await signIn(page);
  for (const [link, tabs] of [
    ['About', ['Dev Notes', 'Future Features', 'SLA']],
    ['How-To Guides', ['Projects', 'Environments', 'Flags']],
  ] as const) {
    await page.getByRole('link', { name: link }).click();
    for (const [colorScheme, width] of [
      ['dark', 360],
      ['light', 1280],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      for (const name of tabs) {
        await page.getByRole('tab', { name }).press('Enter');
        await expect(page.getByRole('tabpanel', { name })).toBeVisible();
        await expectAccessible(page);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      }
    }
  }
});

test("the guide's commands work in a shell once their capitals are filled in", async ({ page, api }) => {
  const project = await seedProject(api);
  const { environmentId } = await seedEnvironment(api, project);
  const { flagId, name } = await seedFlag(api, { environmentId }, { enabled: true, tags: ['beta'] });
  await signIn(page, '/documentation?tab=flags');
  const samples = page.locator('pre', { hasText: 'curl' });
  await expect(samples).toHaveCount(4);

  const answers = [];
  for (const sample of await samples.allTextContents()) {
    const command = sample
      .replace('API_KEY', project.apiKey)
      .replace('ENVIRONMENT_ID', environmentId)
      .replace('FLAG_ID', flagId);
    answers.push(JSON.parse((await promisify(execFile)('sh', ['-c', command])).stdout));
  }
  // Only the third command carries the tag.
  expect(answers).toEqual([false, false, true, false].map((enabled) => ({ name, flagId, enabled })));
});
