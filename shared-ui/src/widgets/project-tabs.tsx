import { useEffect, useRef, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import styles from './project-tabs.module.css';

/** A project's pages, by the first segment of their addresses. */
export const PROJECT_TABS = {
  projects: 'Overview',
  segments: 'Segments',
  why: 'Why?',
  compare: 'Compare',
  'clean-up': 'Clean-up',
  webhooks: 'Webhooks',
};
export type ProjectTab = keyof typeof PROJECT_TABS;

export function ProjectTabs({ projectId, current }: { projectId: string; current: ProjectTab }): ReactNode {
  const nav = useRef<HTMLElement>(null);
  // On a narrow screen the row scrolls, and the current tab may be past its edge.
  useEffect(() => {
    const link = nav.current?.querySelector<HTMLElement>('[aria-current]');
    if (nav.current && link) nav.current.scrollLeft = link.offsetLeft - nav.current.clientWidth / 2;
  }, [current]);

  return (
    <nav ref={nav} aria-label="Sections" className={styles.tabs}>
      {Object.entries(PROJECT_TABS).map(([tab, label]) => (
        <Link key={tab} to={`/${tab}/${projectId}`} aria-current={tab === current ? 'page' : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}
