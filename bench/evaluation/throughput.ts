import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Environment, FlagDetail, FlagStatus } from '@halyard/shared-api/schemas';
import { median } from '../figures';
import { startBare } from './bare';
import { flagKey, ofrep, seed, statusApi, withHalyard, type Halyard } from './halyard';
import { startUnleash, type Unleash } from './unleash';
import { THREE_RULES, UNREPEATED_RULES, type Workload } from './workloads';
import { load, send, type Target } from './wrk';

// Many short rounds, compared within each, because a shared machine's speed drifts from one second to the next.
const ROUNDS = 7;
const SECONDS = 2;
const CHECKED_USERS = 100;

type Contender = 'status' | 'ofrep' | 'bare' | 'unleash';

/** The keys that are on, from each kind of reply. */
const READERS = {
  status: (reply: FlagStatus | FlagStatus[]) => [reply].flat().flatMap(({ name, enabled }) => (enabled ? name : [])),
  ofrep: (reply: { flags?: [] } & { key: string; value: boolean }) =>
    (reply.flags ?? [reply]).flatMap(({ key, value }) => (value ? key : [])),
  unleash: (reply: { toggles: { name: string }[] }) => reply.toggles.map(({ name }) => name),
};

/** Every contender must give each user the same flags, and about half of them. */
async function checkAnswers(targets: Partial<Record<Contender, Target>>, flagsAsked: number): Promise<void> {
  let on = 0;
  for (let user = 0; user < CHECKED_USERS; user++) {
    const answers: string[][] = [];
    for (const [name, read] of Object.entries(READERS)) {
      const target = targets[name as Contender];
      if (target) answers.push(read(JSON.parse(await send(target, user)) as never).sort());
    }
    for (const answer of answers) assert.deepEqual(answer, answers[0], `The answers differ for user ${user}.`);
    on += answers[0]?.length ?? 0;
  }
  assert(Math.abs(on / CHECKED_USERS / flagsAsked - 0.5) < 0.15, 'About half of the answers must be on.');
}

async function checkCounts({ api }: Halyard, { flags }: Environment, sent: number): Promise<void> {
  const { requestList } = await api.get<FlagDetail>(`/flags/${flags[0]?.id ?? ''}`);
  const counted = requestList.reduce((sum, { count }) => sum + count, 0);
  assert(counted >= sent, `Halyard answered ${sent} requests, and counted ${counted}.`);
}

interface Race {
  key?: string;
  unleash?: Unleash;
  workload?: Workload;
}

/** One row of the result: every contender in turn, several times over. */
function race(work: string, flagCount: number, { key, unleash, workload }: Race): Promise<object> {
  return withHalyard(async (halyard) => {
    const { url } = halyard.server;
    const [environment] = await seed(halyard.api, flagCount, 1, workload);
    await unleash?.growTo(flagCount);
    const status = statusApi(url, environment, key, workload);
    const bare = await startBare(Buffer.byteLength(await send(status, 0)));
    try {
      const targets = {
        status,
        bare: { ...status, origin: bare.origin },
        ofrep: ofrep(url, environment, key, workload),
        unleash,
      };
      await checkAnswers(targets, key ? 1 : flagCount);

      const rates: Record<Contender, number[]> = { status: [], bare: [], ofrep: [], unleash: [] };
      let sent = 0;
      for (let round = 0; round <= ROUNDS; round++) {
        for (const [name, target] of Object.entries(targets)) {
          if (!target) continue;
          const { requests, perSecond } = await load(target, SECONDS);
          // The first round only warms up.
          if (round > 0) rates[name as Contender].push(perSecond);
          if (target.origin === url) sent += requests;
          await sleep(100);
        }
      }
      await checkCounts(halyard, environment, sent);

      const rate = (name: Contender): number => Math.round(median(rates[name]));
      const ratio = (a: Contender, b: Contender): number =>
        Number(median(rates[a].map((own, round) => own / (rates[b][round] ?? NaN))).toFixed(2));
      return {
        work,
        'status API': rate('status'),
        OFREP: rate('ofrep'),
        bare: rate('bare'),
        'status / bare': ratio('status', 'bare'),
        ...(unleash && {
          Unleash: rate('unleash'),
          'status / Unleash': ratio('status', 'unleash'),
          'OFREP / Unleash': ratio('ofrep', 'unleash'),
        }),
      };
    } finally {
      bare.stop();
    }
  });
}

export async function measureAllFlags(): Promise<object[]> {
  const unleash = await startUnleash();
  try {
    return [await race('All of 100 flags', 100, { unleash }), await race('All of 1,000 flags', 1000, { unleash })];
  } finally {
    await unleash.stop();
  }
}

async function raceRules(work: string, workload: Workload): Promise<object> {
  const unleash = await startUnleash(workload);
  try {
    return await race(work, 100, { unleash, workload });
  } finally {
    await unleash.stop();
  }
}

export async function measureRules(): Promise<object[]> {
  return [
    await raceRules('All of 100 flags, 3 rules each', THREE_RULES),
    await raceRules('The same, no condition repeated', UNREPEATED_RULES),
  ];
}

export async function measureOneFlag(): Promise<object[]> {
  const key = flagKey(0);
  return [await race('One of 100 flags', 100, { key }), await race('One of 10,000 flags', 10_000, { key })];
}
