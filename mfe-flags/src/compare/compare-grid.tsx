import { LockOutlined } from '@ant-design/icons';
import type { Environment } from '@halyard/shared-api/schemas';
import type { CSSProperties, ReactNode } from 'react';
import { FlagName } from '../bulk/flag-name';
import type { Selection } from '../bulk/use-selection';
import grid from '../listing/environment-grid.module.css';
import { RecordCell } from './record-cell';
import type { Row } from './rows';

interface CompareGridProps {
  environments: Environment[];
  rows: Row[];
  selection: Selection<Row>;
}

export function CompareGrid({ environments, rows, selection }: CompareGridProps): ReactNode {
  return (
    <div role="group" aria-label="Flags by environment" tabIndex={0} className={grid.scroller}>
      <table className={grid.grid} style={{ '--columns': environments.length } as CSSProperties}>
        <thead>
          <tr>
            <th scope="col">Flag</th>
            {environments.map(({ environmentId, name, protect }) => (
              <th key={environmentId} scope="col">
                <bdi>{name}</bdi> {protect && <LockOutlined aria-label="Protected" title="Protected" />}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.flagId}>
              <th scope="row">
                <FlagName row={row} selection={selection} />
              </th>
              {row.cells.map(({ environment, record, differs }) => (
                <td key={environment.environmentId} data-label={environment.name}>
                  <RecordCell record={record} differs={differs} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
