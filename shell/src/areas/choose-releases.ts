import type { DeployedArea, ServedArea } from '@halyard/shared-api/schemas';

/** A number from 0 to 100 that the text always gets: FNV-1a, with a last round that spreads similar texts. */
function share(text: string): number {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return (((hash ^ (hash >>> 12)) >>> 0) / 2 ** 32) * 100;
}

/**
 * The releases to try for this user, best first. A user stays in a canary as its percentage rises, on any device;
 * each canary draws anew, so that the same people are not always first.
 */
export function chooseReleases(area: DeployedArea, user: string | undefined): [ServedArea, ...ServedArea[]] {
  const { canary, previous } = area;
  const fallbacks = previous ? [previous] : [];
  const isInCanary = canary && user !== undefined && share(`${canary.url}:${user}`) < canary.percentage;
  return isInCanary ? [canary, area, ...fallbacks] : [area, ...fallbacks];
}
