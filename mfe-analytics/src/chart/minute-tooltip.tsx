import type { ReactNode } from 'react';
import { formatShare, formatTime, type Minute } from '../timeline';
import styles from './chart.module.css';

const MAX_CHANGES = 3;

export function MinuteTooltip({ minute, isRunning }: { minute: Minute; isRunning: boolean }): ReactNode {
  const earlier = minute.changes.length - MAX_CHANGES;
  return (
    <div role="tooltip" className={styles.tooltip}>
      <strong>
        {formatTime(minute.time)}
        {isRunning && ', so far'}
      </strong>
      <div data-key="on">
        On <b>{minute.on.toLocaleString()}</b>
      </div>
      <div data-key="off">
        Off <b>{minute.off.toLocaleString()}</b>
      </div>
      <div>
        Audience <b>{formatShare(minute)}</b>
      </div>
      {minute.changes.slice(-MAX_CHANGES).map(({ historyId, event, environmentName }) => (
        <div key={historyId} data-key="change">
          <span className={styles.change}>
            {event} · <bdi>{environmentName}</bdi>
          </span>
        </div>
      ))}
      {earlier > 0 && <div>And {earlier} earlier in this minute</div>}
    </div>
  );
}
