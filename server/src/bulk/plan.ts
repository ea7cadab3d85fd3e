import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { BulkItem } from '@halyard/shared-api/schemas';
import type { Place } from '../flags/apply';
import type { FlagRecord } from '../flags/record-store';
import type { Cause } from '../history/store';

/** One record's part in a promotion or a bulk change. */
export interface Step {
  place: Place;
  change: BulkItem['change'];
  /** The records that the change was worked out from. */
  basis: FlagRecord[];
  warnings: string[];
  /** Why nobody can apply it. */
  obstacle?: string;
}

export interface Plan {
  steps: Step[];
  cause: Cause;
  /** What the caller previewed, by record id. Without it, the plan applies to whatever is there. */
  versions: Record<string, number> | undefined;
}

const SLICE = 10;

/** One after the other, with pauses, since queries to the embedded database block evaluation. */
export async function mapInTurn<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    if (results.push(await work(item)) % SLICE === 0) await yieldToRequests();
  }
  return results;
}
