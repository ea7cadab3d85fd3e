import type { HistoryEntry } from '@halyard/shared-api/schemas';
import type { Deps } from '../deps';
import { differencesOf } from '../flags/apply';
import { notFound } from '../http/errors';
import { listSegmentNames, nameSegments } from '../segments/names';
import type { Actor } from '../users/actor';
import { describeChange } from './sentence';
import { parseState } from './states';
import { causeText, listFlagEvents, type FlagEvent, type Page } from './store';

/** The history of a record or of a whole flag, deleted or not. */
export async function getFlagHistory({ db }: Deps, actor: Actor, id: string, page: Page): Promise<HistoryEntry[]> {
  const events = await listFlagEvents(db, actor, id, page);
  // Every record has at least its creation, so only a later page can be empty.
  const known = events.length > 0 || (await listFlagEvents(db, actor, id, { limit: 1 })).length > 0;
  if (!known) throw notFound('flag');
  const names = await listSegmentNames(
    db,
    events.slice(0, 1).map(({ projectId }) => projectId),
  );
  return events.map((event) => toEntry(event, names));
}

function toEntry(event: FlagEvent, names: Map<string, string>): HistoryEntry {
  const before = parseState(event.before);
  const after = parseState(event.after);
  return {
    historyId: event.id,
    event: describeChange(
      before,
      after,
      nameSegments(
        [before, after].flatMap((state) => state?.rules ?? []),
        names,
      ),
    ),
    eventTime: event.at,
    user: event.actorLabel,
    cause: causeText(event.cause),
    environmentId: event.environmentId,
    environmentName: event.environmentName,
    before,
    after,
    differences: differencesOf({ before, after }, names),
  };
}
