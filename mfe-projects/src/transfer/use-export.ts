import { reasonOf } from '@halyard/shared-ui/load-state';
import { useToast } from '@halyard/shared-ui/toast';
import { useMutation } from '@tanstack/react-query';
import { fetchExport } from './endpoints';

/** Long enough for any browser to have begun the download. */
const DOWNLOAD_MS = 60_000;

async function download(projectId: string): Promise<string> {
  const file = await fetchExport(projectId);
  const stem =
    file.name
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join('-') ?? 'project';
  const link = document.createElement('a');
  link.download = `${stem}.halyard.json`;
  link.href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 2), '\n'], { type: 'application/json' }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
  return link.download;
}

/** Returns the function that saves a project as a file. */
export function useExport(): (projectId: string) => void {
  const toast = useToast();
  return useMutation({
    mutationFn: download,
    onSuccess: (fileName) => toast.success('Exported!', `${fileName} holds no API key and no members.`),
    onError: (error) => toast.error('Error!', 'Unable to export the project', { note: reasonOf(error) }),
  }).mutate;
}
