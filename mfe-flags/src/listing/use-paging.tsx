import { useState, type ReactNode } from 'react';
import { Pager } from './pager';

interface Paging<Row> {
  rows: Row[];
  /** Empty while everything fits on one page. */
  pager: ReactNode;
  /** Turns to the page that holds the row at this index. */
  turnTo: (index: number) => void;
}

/** One page of a list. The page stays as the list changes, unless it ceases to exist. */
export function usePaging<Row>(all: Row[], pageSize: number, label: string): Paging<Row> {
  const [wanted, setPage] = useState(1);
  const page = Math.max(1, Math.min(wanted, Math.ceil(all.length / pageSize)));
  if (page !== wanted) setPage(page);

  const start = (page - 1) * pageSize;
  const rows = all.slice(start, start + pageSize);
  const pager = <Pager label={label} page={page} pageSize={pageSize} total={all.length} onChange={setPage} />;
  return { rows, pager, turnTo: (index) => setPage(Math.floor(index / pageSize) + 1) };
}
