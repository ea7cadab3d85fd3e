import { expect, type Page } from '@playwright/test';
import axe from 'axe-core';

/** Fails on any axe rule that the page breaks as it is now, naming the rule and the element. */
export async function expectAccessible(page: Page): Promise<void> {
  // Text that is still fading in has too little contrast.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every(({ playState, effect }) => playState !== 'running' || effect?.getTiming().iterations === Infinity),
  );
  // Evaluated, since the page's Content-Security-Policy would refuse a script tag.
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => (window as unknown as { axe: typeof axe }).axe.run());
  const faults = violations.flatMap(({ id, help, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)}\n${failureSummary ?? help}`),
  );
  expect(faults, 'accessibility rules broken').toEqual([]);
}
