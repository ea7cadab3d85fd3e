import { AutoComplete } from 'antd';
import type { ReactNode } from 'react';
import styles from './conditions.module.css';

export const COMMON_ATTRIBUTES = ['userId', 'email', 'country', 'plan', 'companyId', 'appVersion'];

interface AttributeFieldProps {
  value: string;
  onChange: (name: string) => void;
  /** The user has picked a suggestion or left the field. */
  onDone?: (name: string) => void;
  label: string;
  placeholder: string;
  suggestions: string[];
  invalid?: boolean;
  describedBy?: string;
}

/** The name of a context attribute: any can be typed, and known ones are offered. */
export function AttributeField(props: AttributeFieldProps): ReactNode {
  const { value, onChange, onDone, label, placeholder, suggestions, invalid = false, describedBy } = props;
  const typed = value.trim().toLowerCase();
  const fitting = [...new Set(suggestions)].filter((name) => name !== value && name.toLowerCase().includes(typed));
  return (
    <AutoComplete<string>
      className={styles.attribute}
      aria-label={label}
      aria-invalid={invalid}
      aria-describedby={describedBy}
      status={invalid ? 'error' : undefined}
      placeholder={placeholder}
      value={value}
      options={fitting.map((name) => ({ value: name }))}
      onChange={(name) => onChange(name)}
      onSelect={(name) => onDone?.(name)}
      onBlur={() => onDone?.(value.trim())}
    />
  );
}
