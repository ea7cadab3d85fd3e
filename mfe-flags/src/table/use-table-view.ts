import type { Environment, Flag } from '@halyard/shared-api/schemas';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { usePaging } from '../listing/use-paging';
import { filtered, NO_FILTERS, sorted, type Filters, type Sorting } from './view';

const PAGE_SIZE = 10;
const HIGHLIGHT_MS = 3000;

interface TableView {
  /** The archived flags or the others, before filtering. */
  flags: Flag[];
  rows: Flag[];
  pager: ReactNode;
  archivedCount: number;
  showsArchived: boolean;
  sorting: Sorting | undefined;
  filters: Filters;
  /** The record that `reveal` is pointing out. */
  newId: string | undefined;
  toggleArchived: () => void;
  onSort: (sorting: Sorting | undefined) => void;
  onFilter: (filters: Filters) => void;
  /** Turns to a record that was just created, dropping filters that would hide it. */
  reveal: (created: Flag) => void;
}

/** Which of an environment's flags the table shows. Only the user's own actions change the filters or the page. */
export function useTableView({ name, flags: all }: Environment): TableView {
  const [showsArchived, setShowsArchived] = useState(false);
  const [sorting, setSorting] = useState<Sorting>();
  const [filters, setFilters] = useState(NO_FILTERS);
  const [awaited, setAwaited] = useState<Flag>();
  const [newId, setNewId] = useState<string>();

  const flags = useMemo(() => {
    const listed = all.filter(({ archived }) => archived === showsArchived);
    return sorted(listed, sorting);
  }, [all, showsArchived, sorting]);
  const matches = useMemo(() => filtered(flags, filters), [flags, filters]);
  const { rows, pager, turnTo } = usePaging(matches, PAGE_SIZE, `Pages of flags in ${name}`);

  if (showsArchived && flags.length === 0) setShowsArchived(false);
  if (awaited && all.some(({ id }) => id === awaited.id)) {
    const index = matches.findIndex(({ id }) => id === awaited.id);
    if (index >= 0 || filters === NO_FILTERS) {
      turnTo(Math.max(index, 0));
      setAwaited(undefined);
      setNewId(awaited.id);
    } else {
      setFilters(NO_FILTERS);
    }
  }

  useEffect(() => {
    if (!newId) return;
    const timer = setTimeout(() => setNewId(undefined), HIGHLIGHT_MS);
    return () => clearTimeout(timer);
  }, [newId]);

  function fromFirstPage<Value>(set: (value: Value) => void): (value: Value) => void {
    return (value) => {
      set(value);
      turnTo(0);
    };
  }

  return {
    flags,
    rows,
    pager,
    archivedCount: showsArchived ? flags.length : all.length - flags.length,
    showsArchived,
    sorting,
    filters,
    newId,
    toggleArchived: () => fromFirstPage(setShowsArchived)(!showsArchived),
    onSort: fromFirstPage(setSorting),
    onFilter: fromFirstPage(setFilters),
    reveal: (created) => {
      setShowsArchived(false);
      setAwaited(created);
    },
  };
}
