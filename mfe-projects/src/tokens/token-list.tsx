import { useConfirm } from '@halyard/shared-ui/confirm';
import { reasonOf } from '@halyard/shared-ui/load-state';
import { useToast } from '@halyard/shared-ui/toast';
import { useMutation } from '@tanstack/react-query';
import { Button, Tag } from 'antd';
import type { ReactNode } from 'react';
import styles from './tokens.module.css';

export interface ListedToken {
  tokenId: string;
  name: string;
  /** A word beside the name, such as "Expired". */
  mark?: string;
  details: string[];
}

type Revoke = (tokenId: string) => Promise<void>;

function TokenRow({ token, revoke }: { token: ListedToken; revoke: Revoke }): ReactNode {
  const { tokenId, name, mark, details } = token;
  const confirm = useConfirm();
  const toast = useToast();
  const revoking = useMutation({
    mutationFn: () => revoke(tokenId),
    onSuccess: () => toast.success('Revoked!', `"${name}" no longer works.`),
    onError: (error) => toast.error('Error!', 'Unable to revoke the token', { note: reasonOf(error) }),
  });

  async function askToRevoke(): Promise<void> {
    const isSure = await confirm({
      title: 'Are you sure you want to revoke this token?',
      content: `Whatever uses "${name}" will be refused from now on.`,
      confirmLabel: 'Revoke',
      danger: true,
    });
    if (isSure) revoking.mutate();
  }

  return (
    <li>
      <div className={styles.token}>
        <strong>
          <bdi>{name}</bdi>
        </strong>{' '}
        {mark && <Tag variant="outlined">{mark}</Tag>}
        <div className={styles.detail}>{details.join(' · ')}</div>
      </div>
      <Button aria-label={`Revoke ${name}`} loading={revoking.isPending} onClick={() => void askToRevoke()}>
        Revoke
      </Button>
    </li>
  );
}

/** Tokens of any kind, each with its way to be revoked. */
export function TokenList({ tokens, revoke }: { tokens: ListedToken[]; revoke: Revoke }): ReactNode {
  return (
    <ul className={styles.tokens} aria-label="Tokens">
      {tokens.map((token) => (
        <TokenRow key={token.tokenId} token={token} revoke={revoke} />
      ))}
    </ul>
  );
}
