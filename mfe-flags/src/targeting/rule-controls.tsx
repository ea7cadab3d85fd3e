import { ArrowDownOutlined, ArrowUpOutlined, DeleteOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import styles from './targeting.module.css';

export type Move = 'up' | 'down' | 'out';

interface RuleControlsProps {
  number: number;
  isLast: boolean;
  onMove: (move: Move) => void;
}

export function RuleControls({ number, isLast, onMove }: RuleControlsProps): ReactNode {
  const mover = (way: Move, icon: ReactNode): ReactNode => (
    <Button
      type="text"
      data-move={way}
      icon={icon}
      aria-label={`Move rule ${number} ${way}`}
      title={`Move ${way}`}
      onClick={() => onMove(way)}
    />
  );
  return (
    <div className={styles.controls}>
      {number > 1 && mover('up', <ArrowUpOutlined aria-hidden />)}
      {!isLast && mover('down', <ArrowDownOutlined aria-hidden />)}
      <Button
        type="text"
        icon={<DeleteOutlined aria-hidden />}
        aria-label={`Remove rule ${number}`}
        title="Remove"
        onClick={() => onMove('out')}
      />
    </div>
  );
}
