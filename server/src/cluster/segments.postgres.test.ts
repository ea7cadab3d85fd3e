import { MAX_LISTED_FLAGS } from '../evaluation/snapshots';
import { RevisionCheck } from './revision-check';
import { eventually, startTestPair } from './test-pair';

let pair;

beforeAll(async () => {
  // The revision check would cover for a notice that does not work.
  jest.spyOn(RevisionCheck.prototype, 'run').mockResolvedValue();
  pair = await startTestPair();
});
afterAll(() => pair.close());

const listing = (...values) => [{ attribute: 'userId', operator: 'in', values }];

test.each([2, MAX_LISTED_FLAGS + 1])(
  'an edit to a segment that %i flags use reaches both servers',
  async (count) => {
    const { near, far } = await pair.signIn();
    const { staging } = await near.createProject();
    const segment = { projectId: staging.projectId, name: 'Staff', conditions: listing('ann') };
    const { segmentId } = await near.ok('POST', '/segments', segment);
    const rules = [{ conditions: [], segments: [segmentId], percentage: 100 }];
    for (let at = 0; at < count; at++)
      await near.createFlag(staging, `F${at}`, { enabled: true, percentage: 0, rules });
    const on = async (client, user) =>
      (await client.evaluate(staging, `?userId=${user}`)).filter(({ enabled }) => enabled).length;
    const both = (client) => Promise.all([on(client, 'ann'), on(client, 'bob')]);
    await eventually(() => both(far), [count, 0]);

    await near.ok('POST', '/segments', { segmentId, conditions: listing('bob') });
    expect(await both(near)).toEqual([0, count]);
    await eventually(() => both(far), [0, count]);
  },
  120_000,
);
