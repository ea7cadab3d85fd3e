import type { Flag } from '@halyard/shared-api/schemas';
import { useEffect } from 'react';
import { storedDraft, storeDraft, useStoredDrafts } from './drafts';
import { changesProblem, changesTo, isEmpty, type Settings } from './settings';

export interface Draft {
  /** What the editor shows. While there are edits, nobody else's change reaches it. */
  settings: Settings;
  /** The edited fields that differ from the record as it is now: what to save, or to ask for. */
  changes: Partial<Settings>;
  isChanged: boolean;
  problem: string | undefined;
  /** The record as it was at the first edit, if its settings have changed since. */
  outdated: Flag | undefined;
  edit: (edits: Partial<Settings>) => void;
  discard: () => void;
  /** Ends the draft once `changes` are dealt with. What was edited in the meantime stays, on top of `record`. */
  settle: (record: Flag) => void;
}

/** Unsaved edits to a record's targeting. It knows nothing of who may save them, or how. */
export function useDraft(record: Flag): Draft {
  const { id } = record;
  const stored = useStoredDrafts().get(id);
  const settings = { ...(stored?.base ?? record), ...stored?.edits };
  const changes = changesTo(record, stored?.edits ?? {});
  const isChanged = !isEmpty(changes);

  // Someone else has saved the very same.
  useEffect(() => {
    if (stored && !isChanged && storedDraft(id) === stored) storeDraft(id, undefined);
  }, [id, stored, isChanged]);

  function store(base: Flag, wanted: Partial<Settings>): void {
    const edits = changesTo(base, wanted);
    storeDraft(id, isEmpty(edits) ? undefined : { base, edits });
  }

  return {
    settings,
    changes,
    isChanged,
    problem: changesProblem(changes),
    outdated: stored && isChanged && !isEmpty(changesTo(stored.base, record)) ? stored.base : undefined,
    edit(edits) {
      const current = storedDraft(id);
      store(current?.base ?? record, { ...current?.edits, ...edits });
    },
    discard: () => storeDraft(id, undefined),
    settle(saved) {
      const current = storedDraft(id);
      store(saved, current ? changesTo(settings, { ...current.base, ...current.edits }) : {});
    },
  };
}
