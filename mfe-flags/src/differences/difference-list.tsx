import type { Difference } from '@halyard/shared-api/schemas';
import type { ReactNode } from 'react';
import listing from '../listing/listing.module.css';
import styles from './difference-list.module.css';

/** Fields that hold several items, which show as lines that come, go or stay. */
const LISTS = new Set(['rules', 'variants', 'conditions']);

function Transition({ before, after }: Difference): ReactNode {
  return (
    <span className={styles.transition}>
      {before.length > 0 && <del dir="auto">{before.join(', ')}</del>}
      {before.length > 0 && <span className={styles.arrow}> → </span>}
      {after.length > 0 ? <ins dir="auto">{after.join(', ')}</ins> : <span className={styles.arrow}>none</span>}
    </span>
  );
}

function Lines({ before, after, notes }: Difference): ReactNode {
  const removed = before.filter((line) => !after.includes(line));
  const isReordered = removed.length === 0 && before.length === after.length && notes.length === 0;
  return (
    <ul className={styles.lines}>
      {removed.map((line, index) => (
        <li key={`removed ${index}`} data-mark="−">
          <span className={listing.unseen}>Removed: </span>
          <del>{line}</del>
        </li>
      ))}
      {after.map((line, index) =>
        before.includes(line) ? (
          <li key={index} className={styles.kept}>
            {line}
          </li>
        ) : (
          <li key={index} data-mark="+">
            <span className={listing.unseen}>Added: </span>
            <ins>{line}</ins>
          </li>
        ),
      )}
      {[...notes, ...(isReordered ? ['The order changes.'] : [])].map((note, index) => (
        <li key={`note ${index}`}>{note}</li>
      ))}
    </ul>
  );
}

/** What a change alters, field by field. Every preview, review and history entry shows it this way. */
export function DifferenceList({ differences }: { differences: Difference[] }): ReactNode {
  if (differences.length === 0) return <p className={styles.nothing}>Nothing changes.</p>;
  return (
    <dl className={styles.differences}>
      {differences.map((difference) => (
        <div key={difference.field} className={LISTS.has(difference.field) ? styles.list : undefined}>
          <dt>{difference.label}</dt>
          <dd>{LISTS.has(difference.field) ? <Lines {...difference} /> : <Transition {...difference} />}</dd>
        </div>
      ))}
    </dl>
  );
}
