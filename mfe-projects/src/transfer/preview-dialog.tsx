import type { Showing } from '@halyard/shared-ui/form-dialog';
import { Loading, reasonOf } from '@halyard/shared-ui/load-state';
import { useMutation } from '@tanstack/react-query';
import { Alert, Button, Flex, Modal } from 'antd';
import { useState, type ReactNode } from 'react';
import { FileChooser, readBytes } from './file-chooser';
import styles from './transfer.module.css';

interface PreviewDialogProps<Result> {
  showing: Showing;
  title: string;
  /** Which file to choose, and what importing it does. */
  introduction: ReactNode;
  send: (bytes: ArrayBuffer, options: { preview: boolean }) => Promise<Result>;
  renderPreview: (result: Result) => ReactNode;
  onImported: (result: Result) => void;
}

/** Takes a file, shows what importing it would do, and then imports the very bytes that were previewed. */
export function PreviewDialog<Result>(props: PreviewDialogProps<Result>): ReactNode {
  const { showing, title, introduction, send, renderPreview, onImported } = props;
  const [isOpen, setOpen] = useState(true);
  const close = (): void => setOpen(false);
  const previewing = useMutation({
    mutationFn: async (file: File) => {
      const bytes = await readBytes(file);
      return { bytes, result: await send(bytes, { preview: true }) };
    },
  });
  const importing = useMutation({
    mutationFn: (bytes: ArrayBuffer) => send(bytes, { preview: false }),
    onSuccess: (result) => {
      close();
      onImported(result);
    },
  });
  const preview = previewing.data;
  const error = previewing.error ?? importing.error;

  function choose(file: File): void {
    importing.reset();
    previewing.mutate(file);
  }

  return (
    <Modal
      open={isOpen}
      title={title}
      footer={null}
      mask={{ closable: false }}
      onCancel={close}
      afterClose={showing.end}
    >
      <div className={styles.body}>
        <p>{introduction}</p>
        <FileChooser chosen={previewing.variables?.name} disabled={importing.isPending} onChoose={choose} />
        {previewing.isPending && <Loading fullHeight={false} />}
        <div role="status">{preview && renderPreview(preview.result)}</div>
        {error && (
          <Alert
            type="error"
            showIcon
            title={previewing.error ? 'This file cannot be imported' : 'The import failed'}
            description={reasonOf(error)}
          />
        )}
        <Flex justify="end" gap="small">
          <Button onClick={close}>Cancel</Button>
          <Button
            type="primary"
            disabled={!preview || importing.isSuccess}
            loading={importing.isPending}
            onClick={() => preview && importing.mutate(preview.bytes)}
          >
            Import
          </Button>
        </Flex>
      </div>
    </Modal>
  );
}
