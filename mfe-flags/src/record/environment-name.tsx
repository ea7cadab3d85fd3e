import { LockOutlined } from '@ant-design/icons';
import type { Flag } from '@halyard/shared-api/schemas';
import type { ReactNode } from 'react';

export function EnvironmentName({ flag }: { flag: Flag }): ReactNode {
  const name = <bdi>{flag.environmentName}</bdi>;
  if (!flag.environmentProtected) return name;
  return (
    <strong>
      {name} <LockOutlined aria-label="Protected" title="Protected" />
    </strong>
  );
}
