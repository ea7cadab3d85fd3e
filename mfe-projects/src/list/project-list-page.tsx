import { PlusOutlined, SearchOutlined } from '@ant-design/icons';
import { useProjects } from '@halyard/shared-api/projects';
import { useDialog } from '@halyard/shared-ui/form-dialog';
import { Loading, reasonOf } from '@halyard/shared-ui/load-state';
import { Page } from '@halyard/shared-ui/page';
import { useToast } from '@halyard/shared-ui/toast';
import { Alert, Button, Input } from 'antd';
import { useDeferredValue, useEffect, type ReactNode } from 'react';
import { AccountSteps } from '../getting-started/account-steps';
import { ProjectDialog } from '../project/project-dialog';
import { StaleNotice } from '../stale-notice';
import { Banners } from './banners';
import styles from './project-list.module.css';
import { ProjectSections } from './project-sections';
import { useUrlFilter } from './use-url-filter';

export function ProjectListPage(): ReactNode {
  const query = useProjects();
  const [filter, setFilter] = useUrlFilter();
  const appliedFilter = useDeferredValue(filter);
  const [creating, create] = useDialog();
  const toast = useToast();

  const hasFailed = query.isError && query.isFetchedAfterMount;
  useEffect(() => {
    if (hasFailed) toast.error('Error!', 'Unable to retrieve projects');
  }, [hasFailed, toast]);

  const actions = (
    <Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={() => create()}>
      Create New Project
    </Button>
  );

  return (
    <>
      <Banners />
      <Page title="Projects" actions={actions}>
        <Input
          className={styles.filter}
          prefix={<SearchOutlined aria-hidden />}
          placeholder="Filter By Name"
          aria-label="Filter By Name"
          allowClear
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        {query.isPending && <Loading />}
        {query.isLoadingError && (
          <Alert
            type="error"
            showIcon
            title="Your projects could not be loaded"
            description={reasonOf(query.error)}
            action={<Button onClick={() => void query.refetch()}>Retry</Button>}
          />
        )}
        <StaleNotice query={query} />
        {query.data && !filter && <AccountSteps projects={query.data} onCreate={() => create()} />}
        {query.data && <ProjectSections projects={query.data} filter={appliedFilter} />}
      </Page>
      {creating && <ProjectDialog key={creating.key} showing={creating} />}
    </>
  );
}
