import type { Flag, RecordReference } from '@halyard/shared-api/schemas';
import { ADMINS, inBoth, MEMBERS, NOBODY, NOT_VIEWERS, SIGNED_IN, type Row } from '../testing/role-table';

const ids = ({ id, flagId, environmentId }: Flag): RecordReference => ({ id, flagId, environmentId });

// prettier-ignore
export const rows: Row[] = [
  ['GET /api/flags/:id', 'by id', MEMBERS, (w) => ({ id: w.guarded.id })],
  ['GET /api/flags/:id', 'by flagId', MEMBERS, (w) => ({ id: w.guarded.flagId })],
  ['GET /api/flags/:id/history', 'by id', MEMBERS, (w) => ({ id: w.guarded.id })],
  ['GET /api/flags/:id/history', 'by flagId', MEMBERS, (w) => ({ id: w.guarded.flagId })],
  ['GET /api/flags/flag-id/:flagId', '', MEMBERS, (w) => ({ flagId: w.guarded.flagId })],
  ['GET /api/flags/search/:query', '', SIGNED_IN, () => ({ query: 'open' })],
  ['GET /api/flags/search', '', SIGNED_IN, () => ({ search: '?q=open' })],
  ...inBoth('POST /api/flags', 'create', ({ environmentId }) => ({ body: { environmentId, name: 'New' } })),
  ...inBoth('POST /api/flags', 'edit', (record) => ({ body: { ...ids(record), percentage: 5 } })),
  ...inBoth('POST /api/flags', 'rename', (record) => ({ body: { ...ids(record), name: 'Renamed' } })),
  ['POST /api/flags', 'rename a flag that is also protected', ADMINS, (w) => ({ body: { id: w.everywhere.id, name: 'Renamed' } })],
  ['POST /api/flags', 'describe a flag that is also protected', ADMINS, (w) => ({ body: { id: w.everywhere.id, description: 'New' } })],
  ['POST /api/flags', 'favorite', MEMBERS, (w) => ({ body: { ...w.guarded, favorite: true } })],
  ...inBoth('PUT /api/flags', 'switch', (record) => ({ body: { ...ids(record), enabled: true } })),
  ...inBoth('PUT /api/flags/enable', 'switch', (record) => ({ body: { ...ids(record), enabled: true } })),
  ...inBoth('PUT /api/flags/archive', 'archive', (record) => ({ body: { ...ids(record), archived: true } })),
  ...['POST /api/flags', 'PUT /api/flags', 'PUT /api/flags/enable', 'PUT /api/flags/archive'].flatMap((route): Row[] => {
    const change = { percentage: 5, enabled: true, archived: true };
    return [
      [route, "with another project's environment", NOBODY, (w) => ({ body: { ...ids(w.guarded), environmentId: w.other.environmentId, ...change } })],
      [route, 'with an unprotected environment in place of its own', NOBODY, (w) => ({ body: { ...ids(w.guarded), environmentId: w.open.environmentId, ...change } })],
    ];
  }),
  ['PUT /api/flags/:flagId/copy', '', NOT_VIEWERS, (w) => ({ flagId: w.guarded.flagId })],
  ['PUT /api/flags/:flagId/copy', "from another project's environment", NOBODY, (w) => ({ flagId: w.open.flagId, search: `?from=${w.other.environmentId}` })],
  ...inBoth('DELETE /api/flags/:id', 'a record', ({ id }) => ({ id })),
  ['DELETE /api/flags/:id', 'a flag that is also protected', ADMINS, (w) => ({ id: w.everywhere.flagId })],
];
