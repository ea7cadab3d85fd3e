import type { Project } from '@halyard/shared-api/schemas';
import { can } from '@halyard/shared-auth/permissions';
import { useConfirm } from '@halyard/shared-ui/confirm';
import { formatTime } from '@halyard/shared-ui/format-time';
import { reasonOf } from '@halyard/shared-ui/load-state';
import { useToast } from '@halyard/shared-ui/toast';
import { useMutation } from '@tanstack/react-query';
import { Alert, Button, Flex } from 'antd';
import type { ReactNode } from 'react';
import { endGracePeriod } from './endpoints';

/** Shows while the key from before a rotation still works. */
export function OldKeyNotice({ project }: { project: Project }): ReactNode {
  const { projectId, role, previousApiKeyExpiresAt } = project;
  const confirm = useConfirm();
  const toast = useToast();
  const ending = useMutation({
    mutationFn: () => endGracePeriod(projectId),
    onSuccess: () => toast.success('Revoked!', 'The old API key no longer works.'),
    onError: (error) => toast.error('Error!', 'Unable to revoke the old API key', { note: reasonOf(error) }),
  });
  if (!previousApiKeyExpiresAt) return null;

  async function askToEnd(): Promise<void> {
    const isSure = await confirm({
      title: 'Revoke the old API key now?',
      content: 'Applications that still send it will be refused.',
      confirmLabel: 'Revoke',
      danger: true,
    });
    if (isSure) ending.mutate();
  }

  const content = (
    <Flex wrap gap="small" align="center" justify="space-between">
      <span>The old API key still works until {formatTime(previousApiKeyExpiresAt)}.</span>
      {can(role, 'key:manage') && (
        <Button size="small" loading={ending.isPending} onClick={() => void askToEnd()}>
          Revoke Old Key
        </Button>
      )}
    </Flex>
  );
  return <Alert type="warning" role="status" showIcon title={content} />;
}
