import { characterCount, MAX_DESCRIPTION_LENGTH } from '@halyard/shared-api/limits';
import { Form, Input } from 'antd';
import type { ReactNode } from 'react';

function checkDescription(_: unknown, text: string): Promise<void> {
  if (characterCount(text.trim()) <= MAX_DESCRIPTION_LENGTH) return Promise.resolve();
  return Promise.reject(new Error(`Description must be at most ${MAX_DESCRIPTION_LENGTH} characters`));
}

export function DescriptionField({ disabled }: { disabled?: boolean }): ReactNode {
  return (
    <Form.Item name="description" label="Description" rules={[{ validator: checkDescription }]}>
      <Input.TextArea
        rows={2}
        disabled={disabled}
        dir="auto"
        placeholder="What it is for, and when it can be removed"
      />
    </Form.Item>
  );
}
