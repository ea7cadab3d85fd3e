import { RECENT_MINUTES } from '@halyard/shared-api/limits';
import type { Flag } from '@halyard/shared-api/schemas';
import type { ReactNode } from 'react';
import styles from './flag-card.module.css';

const WIDTH = 140;
const HEIGHT = 32;
const MARGIN = 2;

/** "1 request", "1,200 requests". */
export function describeRequests(count: number): string {
  return `${count.toLocaleString()} ${count === 1 ? 'request' : 'requests'}`;
}

/** Recent requests as a plain SVG line, so that a list needs no chart library. */
export function FlagCardTrend({ flag: { trend, requestCount } }: { flag: Flag }): ReactNode {
  const counts = trend.length > 1 ? trend : [0, 0];
  const peak = Math.max(1, ...counts);
  const floor = HEIGHT - MARGIN;
  const points = counts
    .map((count, i) => `${(i * WIDTH) / (counts.length - 1)},${floor - (count / peak) * (floor - MARGIN)}`)
    .join(' ');

  return (
    <div className={styles.trend} data-quiet={requestCount === 0}>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden>
        <polygon points={`0,${floor} ${points} ${WIDTH},${floor}`} />
        <polyline points={points} />
      </svg>
      {requestCount ? describeRequests(requestCount) : 'No requests'} in {RECENT_MINUTES} min
    </div>
  );
}
