import { useFlagHistory } from '@halyard/shared-api/flags';
import type { Flag } from '@halyard/shared-api/schemas';
import { Loading, reasonOf } from '@halyard/shared-ui/load-state';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { usePaging } from '../listing/use-paging';
import { formatTime } from '../record/wording';
import styles from './flag-panel.module.css';

const PAGE_SIZE = 5;

export function FlagHistory({ flag }: { flag: Flag }): ReactNode {
  const { data: entries, error, isPending, isFetching, refetch } = useFlagHistory(flag);
  const { rows, pager } = usePaging(entries ?? [], PAGE_SIZE, 'Pages of history');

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
            </tr>
          </thead>
          <tbody>
            {rows.map(({ historyId, event, eventTime, user }) => (
              <tr key={historyId}>
                <td>{event}</td>
                <td>
                  <time dateTime={eventTime}>{formatTime(eventTime)}</time>
                </td>
                <td>
                  <bdi>{user}</bdi>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {pager}
    </section>
  );
}
