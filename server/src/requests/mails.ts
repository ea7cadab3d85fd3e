// Mail is written inside the transaction, and posted after the commit.
import type { ChangeRequest } from '@halyard/shared-api/schemas';
import type { Write } from '../access/in-project';
import type { Config } from '../config';
import type { Mail } from '../mail/send';
import { findPerson, listOtherReviewers, type Person } from './people';
import { countByAuthor } from './store';

/** A promotion files a request for each flag, and must not bury the reviewers. */
export const MAILED_PER_HOUR = 20;
const HOUR_MS = 3_600_000;

export function addressTo(people: Person[], subject: string, paragraphs: (string | false)[]): Mail[] {
  const text = paragraphs.filter((paragraph) => paragraph !== false);
  return people.filter(({ email }) => email !== '').map(({ email }) => ({ to: email, subject, paragraphs: text }));
}

function placeOf({ name, environmentName }: ChangeRequest): string {
  return environmentName === null ? `the segment ${name}` : `${name} in ${environmentName}`;
}

export async function mailsToReviewers(
  config: Config,
  { tx, projectId, actor }: Write,
  request: ChangeRequest,
): Promise<Mail[]> {
  if (!config.smtp) return [];
  const recent = await countByAuthor(tx, projectId, actor.userId, new Date(Date.now() - HOUR_MS));
  if (recent > MAILED_PER_HOUR) return [];
  const { author, projectName, summary, reason, changeRequestId } = request;
  return addressTo(await listOtherReviewers(tx, projectId, actor.userId), `Change requested: ${placeOf(request)}`, [
    `${author} requests a change to ${placeOf(request)}, in the project "${projectName}".`,
    summary,
    `Reason: ${reason}`,
    `Approve or decline it here:\n${config.publicUrl}/requests/${changeRequestId}`,
    recent === MAILED_PER_HOUR && `More requests that ${author} makes within the hour show in the console only.`,
  ]);
}

export async function mailsToAuthor(
  config: Config,
  { tx, projectId }: Write,
  request: ChangeRequest,
  authorId: string,
): Promise<Mail[]> {
  const author = config.smtp && !request.own && (await findPerson(tx, projectId, authorId));
  if (!author) return [];
  const { status, decidedBy, projectName, summary, comment, changeRequestId } = request;
  return addressTo([author], `Request ${status}: ${placeOf(request)}`, [
    `${decidedBy} has ${status} your request for ${placeOf(request)}, in the project "${projectName}".`,
    summary,
    comment !== null && `Comment: ${comment}`,
    `${config.publicUrl}/requests/${changeRequestId}`,
  ]);
}
