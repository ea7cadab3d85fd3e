import type { UnleashToggle } from '@halyard/shared-api/schemas';
import { evaluate, type Context } from '../../evaluation/evaluate';
import type { EnvironmentSnapshot } from '../../evaluation/environment-snapshot';
import { readIdentity, readObject, readTags } from '../../evaluation/read-context';
import { withEtag, type Tagged } from '../door';

const ON: Omit<UnleashToggle, 'name'> = {
  enabled: true,
  variant: { name: 'disabled', enabled: false, feature_enabled: true },
  impressionData: false,
};
/** What follows an item's name. */
const ENDING = `",${JSON.stringify(ON).slice(1)}`;

/**
 * The flags that are on for a context; to these SDKs, any other is off. Nothing is counted here, because they report
 * each use themselves.
 */
export function togglesFor({ byFlagId }: EnvironmentSnapshot, fields: Record<string, unknown>): Tagged {
  const context = readContext(fields);
  let items = '';
  for (const flag of byFlagId.values()) {
    if (evaluate(flag, context, Math.random)) items += (items && ',') + '{"name":"' + flag.key + ENDING;
  }
  return withEtag(`{"toggles":[${items}]}`);
}

/** A payload nests the properties, and a query writes them as `properties[name]`. */
function readContext(fields: Record<string, unknown>): Context {
  return {
    tags: readTags(fields.tags ?? fields['properties[tags]'] ?? readObject(fields.properties, 'properties').tags),
    identity: readIdentity(fields.userId, 'userId') ?? readIdentity(fields.sessionId, 'sessionId'),
  };
}
