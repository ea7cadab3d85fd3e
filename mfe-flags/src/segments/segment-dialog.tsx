import { isNotFound } from '@halyard/shared-api/resource';
import type { SegmentSummary } from '@halyard/shared-api/schemas';
import { useSegment } from '@halyard/shared-api/segments';
import { reasonOf } from '@halyard/shared-ui/load-state';
import { useToast } from '@halyard/shared-ui/toast';
import { useEffect, type ReactNode } from 'react';
import { SegmentEditor, type SegmentEditorProps } from './segment-editor';

type EditorProps = Omit<SegmentEditorProps, 'segment'>;

/** The editor for a segment of the list, or without one for a new segment. */
export function SegmentDialog({ summary, ...props }: EditorProps & { summary?: SegmentSummary }): ReactNode {
  return summary ? <StoredSegment summary={summary} {...props} /> : <SegmentEditor {...props} />;
}

function StoredSegment({ summary, ...props }: EditorProps & { summary: SegmentSummary }): ReactNode {
  const { data, error, isFetching } = useSegment(summary);
  const toast = useToast();
  // A draft must not start from a cached segment that is older than the one in the list.
  const isReady = data !== undefined && data.version >= summary.version;
  const failure = !isReady && !isFetching && error;
  const { onClose } = props;

  useEffect(() => {
    if (!failure) return;
    toast.error('Unable to open the segment', reasonOf(failure));
    onClose();
  }, [failure, toast, onClose]);

  return isReady && <SegmentEditor {...props} segment={isNotFound(error) ? undefined : data} />;
}
