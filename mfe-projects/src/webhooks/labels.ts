import type { WebhookKind } from '@halyard/shared-api/schemas';

export const KINDS: Record<WebhookKind, string> = {
  flag: 'Flags',
  request: 'Change requests',
  schedule: 'Schedules',
  segment: 'Segments',
  environment: 'Environments',
  member: 'Members',
};

export const DELETED_ENVIRONMENT = 'A deleted environment';
export const WHILE_PAUSED = 'This webhook is paused. Resume it first.';

const format = new Intl.DateTimeFormat('en-US', {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  second: '2-digit',
});

/** With seconds, since retries are that close together. */
export function instantOf(time: string): string {
  return format.format(new Date(time));
}
