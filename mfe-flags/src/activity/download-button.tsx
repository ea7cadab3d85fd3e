import { DownloadOutlined } from '@ant-design/icons';
import { fetchActivityCsv } from '@halyard/shared-api/activity';
import type { ActivityFilter } from '@halyard/shared-api/schemas';
import { useToast } from '@halyard/shared-ui/toast';
import { Button } from 'antd';
import { useState, type ReactNode } from 'react';

/** A browser may read the file some time after the click. */
const DOWNLOAD_MS = 60_000;

export function DownloadButton({ filter }: { filter: ActivityFilter }): ReactNode {
  const toast = useToast();
  const [isLoading, setLoading] = useState(false);

  async function download(): Promise<void> {
    setLoading(true);
    try {
      const link = document.createElement('a');
      link.href = URL.createObjectURL(await fetchActivityCsv(filter));
      link.download = `halyard-activity-${new Date().toISOString().slice(0, 10)}.csv`;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
    } catch {
      toast.error('Unable to download the activity', 'No file was saved. Check the filters and your connection.');
    }
    setLoading(false);
  }

  return (
    <Button icon={<DownloadOutlined aria-hidden />} loading={isLoading} onClick={() => void download()}>
      Download CSV
    </Button>
  );
}
