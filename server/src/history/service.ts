import type { HistoryEntry, RecordState } from '@halyard/shared-api/schemas';
import type { Deps } from '../deps';
import { notFound } from '../http/errors';
import type { Actor } from '../users/actor';
import { describeChange } from './sentence';
import { listFlagEvents, type FlagEvent, type Page } from './store';

/** The history of a record or of a whole flag, deleted or not. */
export async function getFlagHistory({ db }: Deps, actor: Actor, id: string, page: Page): Promise<HistoryEntry[]> {
  const events = await listFlagEvents(db, actor, id, page);
  // Every record has at least its creation, so only a later page can be empty.
  const known = events.length > 0 || (await listFlagEvents(db, actor, id, { limit: 1 })).length > 0;
  if (!known) throw notFound('flag');
  return events.map(toEntry);
}

function toEntry(event: FlagEvent): HistoryEntry {
  const before = parseState(event.before);
  const after = parseState(event.after);
  return {
    historyId: event.id,
    event: describeChange(before, after),
    eventTime: event.at,
    user: event.actorLabel,
    environmentId: event.environmentId,
    environmentName: event.environmentName,
    before,
    after,
  };
}

function parseState(json: string | null): RecordState | null {
  return json === null ? null : (JSON.parse(json) as RecordState);
}
