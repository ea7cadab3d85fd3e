import type { Flag } from '@halyard/shared-api/schemas';
import { useDeployment } from '@halyard/shared-ui';
import { CopyButton } from '@halyard/shared-ui/copy';
import { useState, type ReactNode } from 'react';
import { formatTime } from '../record/wording';
import styles from './flag-panel.module.css';
import { usageCommand } from './usage-command';

export function Usage({ flag, apiKey }: { flag: Flag; apiKey: string }): ReactNode {
  const command = usageCommand(useDeployment().publicApiUrl, apiKey, flag);
  const { lastEvaluatedAt } = flag;
  const [wasWaiting] = useState(lastEvaluatedAt === null);
  const arrival = wasWaiting ? 'The first request has arrived.' : 'Requests have arrived.';

  return (
    <section>
      <h3>Usage</h3>
      <div className={styles.usage}>
        <div className={styles.command}>
          <pre>{command}</pre>
          <CopyButton text={command} subject="usage command" />
        </div>
        <p className={styles.arrival} data-arrived={lastEvaluatedAt !== null}>
          <span>
            <span role="status">{lastEvaluatedAt ? arrival : 'Waiting for the first request…'}</span>
            {lastEvaluatedAt && ` Latest: ${formatTime(lastEvaluatedAt)}.`}
          </span>
        </p>
      </div>
      <p className={styles.hint}>
        Add a <code>userId</code> query parameter, and each user always gets the same answer.
      </p>
    </section>
  );
}
