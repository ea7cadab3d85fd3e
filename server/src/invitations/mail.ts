import type { Role } from '@halyard/shared-auth/permissions';
import type { Config } from '../config';
import { withDeadline } from '../deadline';
import { HttpError } from '../http/errors';

export const VALID_DAYS = 7;
const STEP_TIMEOUT_MS = 4000;
const TOTAL_TIMEOUT_MS = 8000;

export interface InvitationMail {
  to: string;
  sender: string;
  projectName: string;
  role: Role;
  joinUrl: string;
}

/** Resolves once the mail server has accepted the mail. It is plain text, so no name can turn into markup. */
export async function mailInvitation(smtp: NonNullable<Config['smtp']>, mail: InvitationMail): Promise<void> {
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({
    url: smtp.url,
    dnsTimeout: STEP_TIMEOUT_MS,
    connectionTimeout: STEP_TIMEOUT_MS,
    greetingTimeout: STEP_TIMEOUT_MS,
    socketTimeout: TOTAL_TIMEOUT_MS,
  });
  const sending = transport.sendMail({
    from: smtp.from,
    to: { name: '', address: mail.to },
    subject: `Join ${mail.projectName} on Halyard`,
    text: [
      `${mail.sender} has invited you to the project "${mail.projectName}" on Halyard, with the role ${mail.role}.`,
      `To join, open this link and sign in as ${mail.to}:`,
      mail.joinUrl,
      `The link works once, for ${VALID_DAYS} days. If you did not expect it, you can ignore this mail.`,
    ].join('\n\n'),
  });
  try {
    await withDeadline(TOTAL_TIMEOUT_MS, sending);
  } catch (cause) {
    throw new HttpError(502, `${explainFailure(cause)} Nobody was invited.`, { cause });
  } finally {
    transport.close();
  }
}

/** The mail server's own words go to the log only, since they can name internal hosts. */
function explainFailure(error: unknown): string {
  switch ((error as { code?: string }).code) {
    case 'EAUTH':
      return 'The mail server refused the user name or password in SMTP_URL.';
    case 'EENVELOPE':
    case 'EMESSAGE':
      return 'The mail server refused the mail. Check the address.';
    default:
      return 'The mail server could not be reached, or did not answer in time. Try again, or have SMTP_URL checked.';
  }
}
