import { toActivityEntries } from '../activity/entries';
import type { Database } from '../database/tables';
import type { Deps } from '../deps';
import type { StoredEvent } from '../history/store';
import { insertDeliveries } from './delivery-store';
import { messagesFor } from './messages';
import { timeIn } from './retries';
import { filtersOf, findWebhook, updateWebhook, type StoredWebhook } from './store';

/** Queries to the embedded database block evaluation, so each batch is short. */
const BATCH_SIZE = 50;
/** News shortens a long wait, so that a receiver that is back is found soon. */
const WAIT_WITH_NEWS_MS = 60_000;

export interface Work {
  id: string;
  /** Its project has events that it has not seen. */
  isBehind: boolean;
  /** It has something to send now, and no server is at it. */
  isDue: boolean;
}

/** The one query of an idle server: a few index lookups for each webhook, and no write. */
export async function findWork(db: Database): Promise<Work[]> {
  const now = timeIn(0);
  const all = db.selectFrom('webhooks').select((eb) => {
    // Both lookups are ordered as their index is. Otherwise PostgreSQL expects an early match, and reads the table.
    const latest = eb
      .selectFrom('events')
      .select('events.seq')
      // With "=", it could walk the primary key. The project has an event, if only the webhook's creation.
      .whereRef('events.projectId', '<=', 'webhooks.projectId')
      .orderBy('events.projectId', 'desc')
      .orderBy('events.seq', 'desc')
      .limit(1);
    const pending = eb
      .selectFrom('deliveries')
      .select('deliveries.seq')
      .whereRef('webhookId', '=', 'webhooks.id')
      .where('status', '=', 'pending')
      .where('dueAt', '<=', now)
      .orderBy('urgent')
      .orderBy('deliveries.seq')
      .limit(1);
    const hasPassed = (column: 'leasedUntil' | 'waitUntil'): ReturnType<typeof eb.or> =>
      eb.or([eb(column, 'is', null), eb(column, '<=', now)]);
    const next = eb
      .case()
      .when(eb.or([eb('paused', '=', true), eb.not(hasPassed('leasedUntil'))]))
      .then(null)
      .when(hasPassed('waitUntil'))
      .then(pending)
      .else(pending.where('urgent', '=', true))
      .end();
    return ['id', 'lastEventSeq', 'lastTriedAt', latest.as('latest'), next.as('due')];
  });
  const rows = await db
    .selectFrom(all.as('work'))
    .select(['id', 'lastEventSeq', 'latest', 'due'])
    .where((eb) => eb.or([eb('latest', '>', eb.ref('lastEventSeq')), eb('due', 'is not', null)]))
    .orderBy('lastTriedAt', (order) => order.asc().nullsFirst())
    .execute();
  return rows.map(({ id, lastEventSeq, latest, due }) => ({
    id,
    isBehind: (latest ?? 0) > lastEventSeq,
    isDue: due !== null,
  }));
}

/**
 * Turns the next few events into deliveries, so that a change itself does nothing for webhooks. None can be missed: a
 * project's events are written under its lock, so their `seq` rises in the order of their commits.
 */
export async function fillOutbox({ db, config }: Deps, id: string): Promise<void> {
  const webhook = await findWebhook(db, id);
  if (!webhook) return;
  const { projectId, lastEventSeq, format } = webhook;
  const events = await db
    .selectFrom('events')
    .selectAll()
    .where('projectId', '=', projectId)
    .where('seq', '>', lastEventSeq)
    .orderBy('seq')
    .limit(BATCH_SIZE)
    .execute();
  const last = events.at(-1);
  if (!last) return;

  const wanted = events.filter(wantedBy(webhook));
  const entries = wanted.length > 0 ? await toActivityEntries(db, wanted) : [];
  const happenings = entries.map((entry, index) => ({ entry, event: wanted[index] as StoredEvent }));
  const messages = messagesFor(format, happenings, `${config.publicUrl}/projects/${projectId}`);

  await db.transaction().execute(async (tx) => {
    // Of several servers that got this far, only the first finds the cursor where it was.
    const moved = await updateWebhook(tx, { id, lastEventSeq }, { lastEventSeq: last.seq });
    if (!moved || messages.length === 0) return;
    await insertDeliveries(tx, id, messages);
    const waitUntil = timeIn(WAIT_WITH_NEWS_MS);
    if (!moved.throttled && (moved.waitUntil ?? '') > waitUntil) await updateWebhook(tx, { id }, { waitUntil });
  });
}

function wantedBy(webhook: StoredWebhook): (event: StoredEvent) => boolean {
  const { kinds, environmentIds } = filtersOf(webhook);
  return ({ subject, environmentId }) =>
    kinds.some((kind) => kind === subject) &&
    (environmentIds.length === 0 || environmentId === null || environmentIds.includes(environmentId));
}
