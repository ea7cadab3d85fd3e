import type { Targeting } from '@halyard/shared-api/schemas';

export const NO_TARGETING: Targeting = { rules: [], variants: [], variantStickiness: null, offValue: null };

export function targetingOf({ rules, variants, variantStickiness, offValue }: Targeting): Targeting {
  return { rules, variants, variantStickiness, offValue };
}

const EMPTY = JSON.stringify(NO_TARGETING);

/** As the database holds it: JSON, or null for the many records that have none. */
export function storeTargeting(record: Targeting): string | null {
  const json = JSON.stringify(targetingOf(record));
  return json === EMPTY ? null : json;
}

export function parseTargeting(json: string | null): Targeting {
  return json === null ? NO_TARGETING : (JSON.parse(json) as Targeting);
}

/** The names of all the variants that a record can serve, each once. */
export function variantNames({ rules, variants }: Pick<Targeting, 'rules' | 'variants'>): string[] {
  return [...new Set([...variants, ...rules.flatMap((rule) => rule.variants ?? [])].map(({ name }) => name))];
}
