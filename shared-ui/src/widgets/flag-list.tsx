import { SearchOutlined } from '@ant-design/icons';
import { useProjects } from '@halyard/shared-api/projects';
import type { Flag, Project } from '@halyard/shared-api/schemas';
import { Button, Input } from 'antd';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { Link, NavigationType, useNavigationType, useSearchParams } from 'react-router-dom';
import { FlagListSection } from './flag-list-section';
import styles from './flag-list.module.css';
import { Loading, reasonOf } from './load-state';
import { useToast } from './toast';

interface FlagListProps {
  /** Makes each card a link to its request chart. */
  opensChart?: boolean;
}

/** By name, so that a flag's environments sit side by side; archived records last. */
function sortedFlags(projects: Project[]): Flag[] {
  return projects
    .flatMap(({ environments }) => environments.flatMap(({ flags }) => flags))
    .sort((a, b) => Number(a.archived) - Number(b.archived) || a.name.localeCompare(b.name));
}

/** The router renders a new address later than a key press needs its letter, so the field keeps its own text. */
function NameFilter({ value, onChange }: { value: string; onChange: (value: string) => void }): ReactNode {
  const isOwnChange = useNavigationType() === NavigationType.Replace;
  const [field, setField] = useState({ text: value, value });
  if (field.value !== value) setField({ text: isOwnChange ? field.text : value, value });

  return (
    <Input
      className={styles.filter}
      placeholder="Filter by Name"
      aria-label="Filter by Name"
      prefix={<SearchOutlined aria-hidden />}
      allowClear
      value={field.text}
      onChange={({ target }) => {
        setField({ text: target.value, value });
        onChange(target.value);
      }}
    />
  );
}

function Notice({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.notice} role="status">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

function FilteredFlags({ projects, opensChart }: FlagListProps & { projects: Project[] }): ReactNode {
  const [params, setParams] = useSearchParams();
  const filter = params.get('name') ?? '';
  const flags = useMemo(() => sortedFlags(projects), [projects]);
  const matches = flags.filter(({ name }) => name.includes(filter));

  return (
    <>
      <NameFilter value={filter} onChange={(name) => setParams(name ? { name } : {}, { replace: true })} />
      {filter && matches.length === 0 ? (
        <Notice title="No results found">
          <p>The filter tells upper case from lower case. The search in the top bar does not.</p>
        </Notice>
      ) : (
        <>
          <FlagListSection
            title="Favorite Flags"
            flags={matches.filter(({ favorite }) => favorite)}
            pageParam="favorites"
            whenEmpty={filter ? 'No favorite matches the filter.' : 'Star a flag in its details panel to keep it here.'}
            opensChart={opensChart}
          />
          <FlagListSection
            title="Others"
            flags={matches.filter(({ favorite }) => !favorite)}
            pageParam="page"
            whenEmpty={filter ? 'No other flag matches the filter.' : 'No other flags.'}
            opensChart={opensChart}
          />
        </>
      )}
      {flags.length === 0 && !filter && (
        <Notice title="No flags yet">
          <p>Add a flag to an environment of one of your projects, and it shows here.</p>
          <Link to="/projects">Go to your projects</Link>
        </Notice>
      )}
    </>
  );
}

/** Every flag that the user can see, favorites first, behind a name filter that lives in the address. */
export function FlagList({ opensChart }: FlagListProps): ReactNode {
  const { data, error, isLoadingError, refetch } = useProjects();
  const toast = useToast();
  useEffect(() => {
    return isLoadingError ? toast.error('Error!', 'Unable to retrieve projects') : undefined;
  }, [isLoadingError, toast]);

  if (data) return <FilteredFlags projects={data} opensChart={opensChart} />;
  if (!error) return <Loading />;
  return (
    <Notice title="Flags could not be loaded">
      <p>{reasonOf(error)}</p>
      <Button onClick={() => void refetch()}>Retry</Button>
    </Notice>
  );
}
