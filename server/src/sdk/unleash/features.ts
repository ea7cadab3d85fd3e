import type { UnleashFeature } from '@halyard/shared-api/schemas';
import type { EnvironmentSnapshot, FlagSnapshot } from '../../evaluation/environment-snapshot';
import { withEtag, type Tagged } from '../door';

// A change replaces a flag's snapshot, so only that flag is serialised again, and only once an SDK asks.
const features = new WeakMap<FlagSnapshot, string>();
const documents = new WeakMap<EnvironmentSnapshot, Tagged & { edition: number }>();

/** An environment's definitions, for SDKs that evaluate them inside the application. */
export function featuresOf(environment: EnvironmentSnapshot): Tagged {
  let document = documents.get(environment);
  if (document?.edition !== environment.edition) {
    const items = Array.from(environment.byFlagId.values(), serialise).join();
    document = { ...withEtag(`{"version":2,"features":[${items}]}`), edition: environment.edition };
    documents.set(environment, document);
  }
  return document;
}

function serialise(flag: FlagSnapshot): string {
  let json = features.get(flag);
  if (json === undefined) features.set(flag, (json = JSON.stringify(toFeature(flag))));
  return json;
}

function toFeature({ key, enabled, archived, tags, threshold, salt }: FlagSnapshot): UnleashFeature {
  // No operator compares two lists, so tags travel as ",beta,eu,", where the commas keep "beta" from matching "beta2".
  const tagged = { contextName: 'tags', operator: 'STR_CONTAINS', values: tags.map((tag) => `,${tag},`) };
  // The SDKs know whole percentages only. Rounding down lets nobody in whom the other doors keep out.
  const rollout = String(Math.floor(threshold / 100));
  return {
    name: key,
    // An archived flag stays in the list: for a missing one, the SDK would use the code's default.
    enabled: enabled && !archived,
    strategies: [
      {
        name: 'flexibleRollout',
        parameters: { rollout, stickiness: 'default', groupId: salt },
        constraints: tags.length > 0 ? [tagged] : [],
      },
    ],
    variants: [],
    impressionData: false,
  };
}
