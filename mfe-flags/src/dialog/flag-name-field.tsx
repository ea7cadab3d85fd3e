import { comparableName } from '@halyard/shared-api/limits';
import { useProject } from '@halyard/shared-api/projects';
import { NameField } from '@halyard/shared-ui/name-field';
import { Form, Input } from 'antd';
import { useMemo, type ReactNode } from 'react';
import { everywhereRefusal } from '../record/access';
import type { FlagSubject } from './flag-dialog';
import styles from './flag-dialog.module.css';

export function FlagNameField({ projectId, environmentId, flag }: FlagSubject): ReactNode {
  const { data: project } = useProject(projectId);
  const name = Form.useWatch<string | undefined>('name') ?? '';
  const records = useMemo(() => project?.environments.flatMap(({ flags }) => flags) ?? [], [project]);
  const byName = useMemo(() => new Map(records.map((record) => [comparableName(record.name), record])), [records]);
  // A new record may share the name of a flag elsewhere, and then joins that flag. A rename may not.
  const rivals = useMemo(
    () => records.filter((other) => (flag ? other.flagId !== flag.flagId : other.environmentId === environmentId)),
    [records, flag, environmentId],
  );

  const ownRecords = records.filter(({ flagId }) => flagId === flag?.flagId);
  const refused = everywhereRefusal(ownRecords);
  if (refused) {
    return (
      <Form.Item name="name" label="Name" extra={`A new name would show in every environment. ${refused}`}>
        <Input disabled dir="auto" />
      </Form.Item>
    );
  }

  const namesake = byName.get(comparableName(name));
  const rival = rivals.find(({ flagId }) => flagId === namesake?.flagId);
  const holder = rival?.archived ? 'An archived flag' : 'A flag';
  const message = `${holder} with this name already exists in this ${flag ? 'project' : 'environment'}`;
  const joins = !flag && namesake && !rival;
  const renames = flag && ownRecords.length > 1 && name !== '' && name.trim() !== flag.name && !rival;
  return (
    <>
      <NameField label="Name" taken={{ names: rivals.map((other) => other.name), message }} />
      <div className={styles.nameNote} role="status">
        {joins && 'Another environment has this flag. It will be added here too.'}
        {renames && 'The new name shows in every environment. The key stays.'}
      </div>
    </>
  );
}
