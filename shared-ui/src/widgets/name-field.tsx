import { characterCount, comparableName, MAX_NAME_LENGTH } from '@halyard/shared-api/limits';
import { Form, Input } from 'antd';
import type { ReactNode } from 'react';

interface NameFieldProps {
  label: string;
  /** Names that are in use, and what to say of them. */
  taken?: { names: string[]; message: string };
}

function problemWith(name: string, taken: NameFieldProps['taken']): string | undefined {
  if (name === '') return 'Name is required';
  if (characterCount(name) > MAX_NAME_LENGTH) return `Name must be at most ${MAX_NAME_LENGTH} characters`;
  const wanted = comparableName(name);
  return taken?.names.some((other) => comparableName(other) === wanted) ? taken.message : undefined;
}

/** The `name` field of a FormDialog. It complains only once it has been touched. */
export function NameField({ label, taken }: NameFieldProps): ReactNode {
  const validator = (_: unknown, name = ''): Promise<void> => {
    const problem = problemWith(name.trim(), taken);
    return problem ? Promise.reject(new Error(problem)) : Promise.resolve();
  };
  return (
    <Form.Item name="name" label={label} required rules={[{ validator }]} validateTrigger={['onChange', 'onBlur']}>
      <Input autoComplete="off" dir="auto" />
    </Form.Item>
  );
}
