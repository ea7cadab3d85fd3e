import { resource } from '@halyard/shared-api/resource';
import type { AreaLink } from '@halyard/shared-api/schemas';
import { useQueries } from '@tanstack/react-query';

/** The counts of the links that have a badge, by path. A count is 0 when the server cannot tell, as an older one cannot. */
export function useBadges(links: AreaLink[]): Map<string, number> {
  const badged = links.flatMap(({ path, badge }) => (badge ? [{ path, badge }] : []));
  const replies = useQueries({
    queries: badged.map(({ badge }) =>
      resource<{ count?: unknown }>(badge, { refetchOn: ({ type }) => type !== 'messages' }),
    ),
  });
  return new Map(badged.map(({ path }, index) => [path, Number(replies[index]?.data?.count) || 0]));
}
