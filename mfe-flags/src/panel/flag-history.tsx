import { useFlagHistory } from '@halyard/shared-api/flags';
import type { ActivityEntry, Flag, HistoryEntry } from '@halyard/shared-api/schemas';
import { formatTime } from '@halyard/shared-ui/format-time';
import { LoadFailure } from '@halyard/shared-ui/load-failure';
import { Loading } from '@halyard/shared-ui/load-state';
import type { ReactNode } from 'react';
import { usePaging } from '../listing/use-paging';
import { UndoButton } from '../undo/undo-button';
import { useUndo } from '../undo/use-undo';
import styles from './flag-panel.module.css';

const PAGE_SIZE = 5;

function actionOf({ before, after }: HistoryEntry): ActivityEntry['action'] {
  if (!after) return 'deleted';
  return before ? 'changed' : 'created';
}

export function FlagHistory({ flag }: { flag: Flag }): ReactNode {
  const query = useFlagHistory(flag);
  const { data: entries, isPending } = query;
  const { rows, pager } = usePaging(entries ?? [], PAGE_SIZE, 'Pages of history');
  const { dialog, restore } = useUndo();

  return (
    <section>
      <h3>Flag History</h3>
      {isPending && <Loading fullHeight={false} />}
      <LoadFailure subject="the history" query={query} />
      {entries && (
        <table className={styles.history} aria-label="Flag History">
          <thead>
            <tr>
              <th scope="col">Event</th>
              <th scope="col">Event Time</th>
              <th scope="col">By</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map((entry) => (
              <tr key={entry.historyId}>
                <td>
                  {entry.event}
                  {entry.cause && <small dir="auto">{entry.cause}</small>}
                </td>
                <td>
                  <time dateTime={entry.eventTime}>{formatTime(entry.eventTime)}</time>
                </td>
                <td>
                  <bdi>{entry.user}</bdi>
                </td>
                <td>
                  <UndoButton
                    eventTime={entry.eventTime}
                    onClick={() => restore({ ...entry, subjectName: flag.name, action: actionOf(entry) })}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {pager}
      {dialog}
    </section>
  );
}
