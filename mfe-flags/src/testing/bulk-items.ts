import type { BulkItem } from '@halyard/shared-api/schemas';

type Place = Pick<BulkItem, 'id' | 'flagId' | 'key' | 'name' | 'environmentId' | 'environmentName'>;

/** A preview's item that changes a record, and that the user may apply. */
export function anItem(place: Place, fields: Partial<BulkItem> = {}): BulkItem {
  const differences = [{ field: 'enabled', label: 'Switch', before: ['Off'], after: ['On'], notes: [] }];
  return { ...place, change: {}, differences, warnings: [], refusal: null, mayRequest: false, versions: {}, ...fields };
}
