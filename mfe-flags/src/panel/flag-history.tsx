import { useFlagHistory } from '@halyard/shared-api/flags';
import type { ActivityEntry, Flag, HistoryEntry } from '@halyard/shared-api/schemas';
import { Loading, reasonOf } from '@halyard/shared-ui/load-state';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { usePaging } from '../listing/use-paging';
import { formatTime } from '../record/wording';
import { UndoButton } from '../undo/undo-button';
import { useUndo } from '../undo/use-undo';
import styles from './flag-panel.module.css';

const PAGE_SIZE = 5;

function actionOf({ before, after }: HistoryEntry): ActivityEntry['action'] {
  if (!after) return 'deleted';
  return before ? 'changed' : 'created';
}

export function FlagHistory({ flag }: { flag: Flag }): ReactNode {
  const { data: entries, error, isPending, isFetching, refetch } = useFlagHistory(flag);
  const { rows, pager } = usePaging(entries ?? [], PAGE_SIZE, 'Pages of history');
  const { dialog, restore } = useUndo();

  return (
    <section>
      <h3>Flag History</h3>
      {isPending && <Loading fullHeight={false} />}
      {error && (
        <p className={styles.failure} role="alert">
          Unable to load the history. {reasonOf(error)}
          <Button size="small" loading={isFetching} onClick={() => void refetch()}>
            Retry
          </Button>
        </p>
      )}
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
