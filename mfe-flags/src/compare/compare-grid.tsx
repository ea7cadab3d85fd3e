import type { Environment } from '@halyard/shared-api/schemas';
import type { ReactNode } from 'react';
import { FlagName } from '../bulk/flag-name';
import type { Selection } from '../bulk/use-selection';
import { EnvironmentGrid } from '../listing/environment-grid';
import { RecordCell } from './record-cell';
import type { Row } from './rows';

interface CompareGridProps {
  environments: Environment[];
  rows: Row[];
  selection: Selection<Row>;
}

export function CompareGrid({ environments, rows, selection }: CompareGridProps): ReactNode {
  return (
    <EnvironmentGrid label="Flags by environment" environments={environments}>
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
    </EnvironmentGrid>
  );
}
