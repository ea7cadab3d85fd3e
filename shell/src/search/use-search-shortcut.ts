import { useEffect } from 'react';

function isShortcut({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  const within = (selector: string): boolean => target instanceof Element && target.closest(selector) !== null;
  if (within('[role=dialog]')) return false;
  if (ctrlKey || metaKey) return key.toLowerCase() === 'k';
  return key === '/' && !within('input, textarea, select, [contenteditable]');
}

/** Ctrl-K or ⌘K, and "/" when the user is not typing; never from under an open dialog. */
export function useSearchShortcut(focus: () => void): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (!isShortcut(event)) return;
      event.preventDefault();
      focus();
    };
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [focus]);
}
