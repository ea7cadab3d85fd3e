import { RollbackOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { formatTime } from '../record/wording';

interface UndoButtonProps {
  eventTime: string;
  iconOnly?: boolean;
  onClick: () => void;
}

/** Opens a preview, which every role may see, so it is never disabled. */
export function UndoButton({ eventTime, iconOnly, onClick }: UndoButtonProps): ReactNode {
  return (
    <Button
      type="text"
      size="small"
      title="Undo or restore"
      aria-label={`Undo or restore the entry of ${formatTime(eventTime)}`}
      icon={<RollbackOutlined aria-hidden />}
      onClick={onClick}
    >
      {iconOnly ? undefined : 'Undo…'}
    </Button>
  );
}
