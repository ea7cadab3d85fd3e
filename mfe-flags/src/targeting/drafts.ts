// Unsaved work lives outside the page, so that it is still there after a visit to another environment or page.
import type { Flag } from '@halyard/shared-api/schemas';
import { useSyncExternalStore } from 'react';
import type { Settings } from './settings';

export interface StoredDraft {
  /** The record as it was at the first edit. */
  base: Flag;
  edits: Partial<Settings>;
}

let drafts: ReadonlyMap<string, StoredDraft> = new Map();
const listeners = new Set<() => void>();

function warn(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function storedDraft(recordId: string): StoredDraft | undefined {
  return drafts.get(recordId);
}

export function storeDraft(recordId: string, draft: StoredDraft | undefined): void {
  const next = new Map(drafts);
  if (draft) next.set(recordId, draft);
  else next.delete(recordId);
  drafts = next;
  if (drafts.size > 0) addEventListener('beforeunload', warn);
  else removeEventListener('beforeunload', warn);
  listeners.forEach((listener) => listener());
}

/** By record id. */
export function useStoredDrafts(): ReadonlyMap<string, StoredDraft> {
  return useSyncExternalStore(subscribe, () => drafts);
}
