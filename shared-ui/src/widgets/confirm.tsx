import { App } from 'antd';
import type { ReactNode } from 'react';

export interface Question {
  title: string;
  /** What will happen, naming what it happens to. */
  content?: ReactNode;
  confirmLabel: string;
  /** It cannot be undone: the button is red, and Enter cancels. */
  danger?: boolean;
}

/** Returns a function that asks the user, and resolves to their answer. */
export function useConfirm(): (question: Question) => Promise<boolean> {
  const { modal } = App.useApp();
  return ({ title, content, confirmLabel, danger = false }) =>
    new Promise((answer) => {
      modal.confirm({
        title,
        content: <div style={{ overflowWrap: 'anywhere' }}>{content}</div>,
        okText: confirmLabel,
        okButtonProps: { danger },
        focusable: { autoFocusButton: danger ? 'cancel' : 'ok' },
        width: 480,
        onOk: () => answer(true),
        onCancel: () => answer(false),
      });
    });
}
