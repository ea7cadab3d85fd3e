import type { Value, Variant } from '@halyard/shared-api/schemas';
import type { ReactNode } from 'react';
import { mixedTypes } from './problems';
import { ValueField } from './value-field';
import styles from './variants.module.css';

interface OffValueFieldProps {
  /** Null serves false. */
  value: Value | null;
  onChange: (value: Value | null) => void;
  /** What it should agree with in type. */
  variants: Variant[];
}

/** What OpenFeature gets while the flag is off. Save it only while `offValueProblem` finds nothing. */
export function OffValueField({ value, onChange, variants }: OffValueFieldProps): ReactNode {
  const isOdd = value !== null && variants.length > 0 && variants.every((one) => mixedTypes([one.value, value]));
  return (
    <div className={styles.editor}>
      <span>Value when off</span>
      <ValueField
        value={value ?? undefined}
        onChange={(changed) => onChange(changed ?? null)}
        labels={{ type: 'Type when off', value: 'Value when off' }}
        none={{ label: 'Default', hint: 'Serves false, so code that asks for a value uses its own default' }}
      />
      {isOdd && (
        <p className={styles.warning}>
          Its type is not that of the variants, so code that asks for theirs gets its own default.
        </p>
      )}
      <p className={styles.note}>What OpenFeature gets for everyone the flag is off for.</p>
    </div>
  );
}
