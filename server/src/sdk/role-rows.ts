import { ANYONE, KEY_ONLY, NOBODY, type Call, type Row, type World } from '../testing/role-table';

const OFREP = '/api/environments/:environmentId/ofrep/v1';
const evaluation = ({ guarded }: World): Call => ({ environmentId: guarded.environmentId, key: guarded.key, body: {} });

// prettier-ignore
export const rows: Row[] = [
  ...[`POST ${OFREP}/evaluate/flags`, `POST ${OFREP}/evaluate/flags/:key`].flatMap((route): Row[] => [
    [route, 'without the API key', KEY_ONLY, evaluation],
    [route, 'with the API key', ANYONE, (w) => ({ ...evaluation(w), headers: { 'x-api-key': w.apiKey } })],
    [route, "with another project's API key", { ...NOBODY, 'no token': 404 }, (w) => ({ ...evaluation(w), headers: { 'x-api-key': w.other.apiKey } })],
  ]),
  [`OPTIONS ${OFREP}/*`, '', ANYONE, (w) => ({ environmentId: w.open.environmentId })],
];
