import { InputNumber } from 'antd';
import type { ReactNode } from 'react';
import styles from './targeting.module.css';

interface PercentageFieldProps {
  value: number;
  onChange: (value: number) => void;
  label: string;
}

export function PercentageField({ value, onChange, label }: PercentageFieldProps): ReactNode {
  function set(typed: number | null): void {
    // An emptied input keeps the last number, and shows it again when it loses the focus.
    if (typed !== null) onChange(Math.round(Math.min(Math.max(typed, 0), 100) * 100) / 100);
  }
  return (
    <InputNumber
      className={styles.percentage}
      aria-label={label}
      min={0}
      max={100}
      suffix="%"
      controls={false}
      inputMode="decimal"
      value={value}
      // The default drops a decimal comma, which would turn 2,5 into 25.
      parser={(text = '') => text.replace(',', '.').replace(/[^\d.-]/g, '') as unknown as number}
      onChange={set}
      // onChange ignores a number that is out of range, which would leave the draft at its first digits.
      onInput={(text) => Number(text) > 100 && set(100)}
      onFocus={({ target }) => target.select()}
    />
  );
}

export function RoundingNote({ percentage }: { percentage: number }): ReactNode {
  if (Number.isInteger(percentage)) return null;
  return <p className={styles.note}>Unleash’s server SDKs round this down to {Math.floor(percentage)}%.</p>;
}
