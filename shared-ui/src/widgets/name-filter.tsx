import { SearchOutlined } from '@ant-design/icons';
import { Input } from 'antd';
import { useState, type ReactNode } from 'react';
import { NavigationType, useNavigationType, useSearchParams } from 'react-router-dom';

interface NameFilterProps {
  /** The query parameter that holds the text, and from which the list reads it. Typing drops the others, such as a page. */
  param: string;
  label: string;
  className?: string;
}

/** A list's filter box, whose text lives in the address. */
export function NameFilter({ param, label, className }: NameFilterProps): ReactNode {
  const [params, setParams] = useSearchParams();
  const inAddress = params.get(param) ?? '';
  // The router renders a new address later than a key press needs its letter, so the field keeps its own text.
  const isOwnChange = useNavigationType() === NavigationType.Replace;
  const [field, setField] = useState({ text: inAddress, inAddress });
  if (field.inAddress !== inAddress) setField({ text: isOwnChange ? field.text : inAddress, inAddress });

  return (
    <Input
      className={className}
      placeholder={label}
      aria-label={label}
      prefix={<SearchOutlined aria-hidden style={{ color: 'var(--ant-color-text-tertiary)' }} />}
      allowClear
      value={field.text}
      onChange={({ target: { value: text } }) => {
        setField({ text, inAddress });
        setParams(text ? { [param]: text } : {}, { replace: true });
      }}
    />
  );
}
