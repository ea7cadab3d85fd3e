import { StarFilled, StarOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { reasonOf } from './load-state';
import { useToast } from './toast';

interface FavoriteStarProps {
  favorite: boolean;
  /** Resolves once the cache holds the new value. */
  save: (favorite: boolean) => Promise<unknown>;
}

/** Flips at once, and back if saving fails. */
export function FavoriteStar({ favorite, save }: FavoriteStarProps): ReactNode {
  const toast = useToast();
  const saving = useMutation({ mutationFn: save, onError: (error) => toast.error('Error!', reasonOf(error)) });
  const isOn = saving.isPending ? saving.variables : favorite;
  const filled = <StarFilled aria-hidden style={{ color: 'var(--ant-gold-6)' }} />;
  return (
    <Button
      type="text"
      style={{ flex: 'none' }}
      icon={isOn ? filled : <StarOutlined aria-hidden />}
      aria-label="Favorite"
      aria-pressed={isOn}
      title={isOn ? 'Remove from favorites' : 'Add to favorites'}
      onClick={() => saving.mutate(!isOn)}
    />
  );
}
