import { reasonOf } from '@halyard/shared-ui/load-state';
import { useToast } from '@halyard/shared-ui/toast';
import { useMutation } from '@tanstack/react-query';

/** A call without input whose failure is told as "Unable to {what}". */
export function useAction(what: string, call: () => Promise<unknown>): { run: () => void; isPending: boolean } {
  const toast = useToast();
  const { mutate, isPending } = useMutation({
    mutationFn: call,
    onError: (error) => toast.error('Error!', `Unable to ${what}`, { note: reasonOf(error) }),
  });
  return { run: () => mutate(), isPending };
}
