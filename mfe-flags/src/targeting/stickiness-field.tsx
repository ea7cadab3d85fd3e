import { NO_STICKINESS } from '@halyard/shared-api/targeting/operators';
import { useId, type ReactNode } from 'react';
import { AttributeField } from '../conditions/attribute-field';
import styles from './targeting.module.css';

const SUGGESTIONS = ['companyId', 'sessionId', 'email', NO_STICKINESS];

interface StickinessFieldProps {
  value: string | null | undefined;
  onChange: (name: string | undefined) => void;
  /** What stands before the field. */
  words: string;
  label: string;
  /** What an empty field means. */
  placeholder?: string;
  problem: string | undefined;
}

/** The attribute that a draw sticks to, so that all who share it get the same answer. */
export function StickinessField(props: StickinessFieldProps): ReactNode {
  const { value, onChange, words, label, placeholder = 'the user', problem } = props;
  const problemId = useId();
  return (
    <div className={styles.line}>
      {words}
      <div className={styles.stickiness}>
        <AttributeField
          label={label}
          placeholder={placeholder}
          value={value ?? ''}
          suggestions={SUGGESTIONS}
          invalid={problem !== undefined}
          describedBy={problem && problemId}
          onChange={(name) => onChange(name.trim() === '' ? undefined : name)}
        />
      </div>
      {problem && (
        <span id={problemId} className={styles.problem}>
          {problem}
        </span>
      )}
    </div>
  );
}
