import type { ImportResult } from '@halyard/shared-api/schemas';
import { countOf } from '@halyard/shared-ui/count-of';
import type { Showing } from '@halyard/shared-ui/form-dialog';
import { useToast } from '@halyard/shared-ui/toast';
import { Tag } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { sendImport } from './endpoints';
import { PreviewDialog } from './preview-dialog';
import styles from './transfer.module.css';

function ProjectPreview({ name, flagCount, environments, notes }: ImportResult): ReactNode {
  return (
    <div className={styles.preview}>
      <p>
        <strong>
          <bdi>{name}</bdi>
        </strong>{' '}
        has {countOf(flagCount, 'flag')} in {countOf(environments.length, 'environment')}.
      </p>
      <ul>
        {environments.map((environment) => (
          <li key={environment.name}>
            <span>
              <bdi>{environment.name}</bdi> {environment.protect && <Tag variant="outlined">Protected</Tag>}
            </span>
            <span className={styles.quiet}>
              {countOf(environment.flagCount, 'flag')}, {environment.enabledCount.toLocaleString('en')} enabled
            </span>
          </li>
        ))}
      </ul>
      {notes.map((note) => (
        <p key={note} className={styles.quiet}>
          {note}
        </p>
      ))}
    </div>
  );
}

export function ImportDialog({ showing }: { showing: Showing }): ReactNode {
  const toast = useToast();
  const navigate = useNavigate();
  return (
    <PreviewDialog
      showing={showing}
      title="Import Project"
      introduction="An exported file becomes a new project, with you as its owner. You see what it holds before anything changes."
      send={sendImport}
      renderPreview={(result) => <ProjectPreview {...result} />}
      onImported={({ projectId }) => {
        toast.success('Imported!', 'Project imported successfully!');
        if (projectId) void navigate(`/projects/${projectId}`);
      }}
    />
  );
}
