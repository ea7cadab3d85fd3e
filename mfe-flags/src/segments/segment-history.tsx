import type { SegmentSummary } from '@halyard/shared-api/schemas';
import { useSegmentHistory } from '@halyard/shared-api/segments';
import { Loading } from '@halyard/shared-ui/load-state';
import { Modal } from 'antd';
import { useState, type ReactNode } from 'react';
import { DifferenceList } from '../differences/difference-list';
import { usePaging } from '../listing/use-paging';
import { formatTime } from '../record/wording';
import { LoadFailure } from './load-failure';
import styles from './segments.module.css';

const PAGE_SIZE = 5;

export function SegmentHistory({ segment, onClose }: { segment: SegmentSummary; onClose: () => void }): ReactNode {
  const query = useSegmentHistory(segment);
  const { rows, pager } = usePaging(query.data ?? [], PAGE_SIZE, 'Pages of history');
  const [isOpen, setOpen] = useState(true);

  return (
    <Modal
      open={isOpen}
      title={<span className={styles.title}>Latest changes to “{segment.name}”</span>}
      width={720}
      footer={null}
      onCancel={() => setOpen(false)}
      afterClose={onClose}
    >
      <div className={styles.dialog}>
        {query.isPending && <Loading fullHeight={false} />}
        <LoadFailure subject="the history" query={query} />
        {rows.map(({ historyId, eventTime, user, differences }) => (
          <section key={historyId} className={styles.entry}>
            <h3>
              {differences.some(({ field, before }) => field === 'name' && before.length === 0) ? 'Created' : 'Changed'}{' '}
              by <bdi>{user}</bdi>
            </h3>
            <p className={styles.quiet}>
              <time dateTime={eventTime}>{formatTime(eventTime)}</time>
            </p>
            <DifferenceList differences={differences} />
          </section>
        ))}
        {pager}
      </div>
    </Modal>
  );
}
