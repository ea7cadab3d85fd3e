import { UndoOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { formatTime } from '../record/wording';

/** Opens a preview, which every role may see, so it is never disabled. */
export function UndoButton({ eventTime, onClick }: { eventTime: string; onClick: () => void }): ReactNode {
  return (
    <Button
      type="text"
      size="small"
      title="Undo or restore"
      aria-label={`Undo or restore the entry of ${formatTime(eventTime)}`}
      icon={<UndoOutlined aria-hidden />}
      onClick={onClick}
    />
  );
}
