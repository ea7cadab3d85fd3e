import type { Targeting } from '@halyard/shared-api/schemas';
import { doorSeries, type DoorSeries } from '../analytics/series';
import { parseTargeting, variantNames } from '../flags/targeting';
import { saltPrefix } from './bucket';
import type { Definition } from './evaluate';
import { toRuleSnapshot, type Segments } from './rules';
import type { DefinitionRow } from './store';
import { toSplit } from './variants';

/** Most records have no tags, rules or variants, and all of those share this list. */
const NONE: readonly never[] = [];
const shared = <T>(list: T[]): readonly T[] => (list.length > 0 ? list : NONE);

export interface FlagSnapshot extends Definition {
  recordId: string;
  seq: number;
  key: string;
  salt: string;
  variantNames: readonly string[];
  /** Null for false, as it always is for a record without variants. */
  offValue: Targeting['offValue'];
  /** The status API's item up to the value of `enabled`, serialised ahead of the requests. */
  statusPrefix: string;
}

/** One environment's records, ready for evaluation. */
export class EnvironmentSnapshot {
  /** Oldest first. */
  byFlagId = new Map<string, FlagSnapshot>();
  readonly byKey = new Map<string, FlagSnapshot>();
  /** Rises with every change, so that what was derived from the records can tell that it is out of date. */
  edition = 0;
  /** Named ahead of the requests that are counted under them. */
  readonly doors: DoorSeries;
  #lastSeq = 0;

  constructor(environmentId: string) {
    this.doors = doorSeries(environmentId);
  }

  find(idOrKey: string): FlagSnapshot | undefined {
    return this.byFlagId.get(idOrKey.toLowerCase()) ?? this.byKey.get(idOrKey);
  }

  /** A record that is new here goes last; after a set of them, call `sort` if any gave false. */
  put(row: DefinitionRow, segments: Segments): boolean {
    const isNew = this.byFlagId.get(row.flagId)?.recordId !== row.recordId;
    if (isNew) this.remove(row.flagId);
    const flag = toSnapshot(row, segments);
    this.byFlagId.set(row.flagId, flag);
    this.byKey.set(row.key, flag);
    this.edition++;
    this.#lastSeq = Math.max(this.#lastSeq, row.seq);
    return !isNew || row.seq === this.#lastSeq;
  }

  remove(flagId: string): void {
    const flag = this.byFlagId.get(flagId);
    if (flag && this.byKey.get(flag.key) === flag) this.byKey.delete(flag.key);
    if (this.byFlagId.delete(flagId)) this.edition++;
  }

  /** A server can learn of its own new record before another server's older one. */
  sort(): void {
    this.byFlagId = new Map([...this.byFlagId].sort(([, a], [, b]) => a.seq - b.seq));
    this.edition++;
  }
}

export function toSnapshot(row: DefinitionRow, segments: Segments): FlagSnapshot {
  const targeting = parseTargeting(row.targeting);
  const names = variantNames(targeting);
  return {
    recordId: row.recordId,
    seq: row.seq,
    key: row.key,
    salt: row.salt,
    enabled: row.enabled,
    archived: row.archived,
    tags: shared(JSON.parse(row.tags) as string[]),
    rules: shared(targeting.rules.map((rule) => toRuleSnapshot(rule, row, segments))),
    // Unleash's SDKs salt a flag's variants with its key, whatever the rollout's salt is.
    split: toSplit(row.recordId, targeting.variants, row.key, targeting.variantStickiness ?? undefined),
    variantNames: shared(names),
    offValue: names.length > 0 ? targeting.offValue : null,
    threshold: Math.round(row.percentage * 100),
    saltPrefix: saltPrefix(row.salt),
    statusPrefix: JSON.stringify({ name: row.name, flagId: row.flagId, enabled: null }).slice(0, -'null}'.length),
  };
}
