import type { Config } from '../config';
import type { Deps } from '../deps';
import { HttpError } from '../http/errors';
import type { Api } from '../http/server';
import { TRIAL_ISSUER, type Identity, type SignIn } from '../sign-in';
import { StartError } from '../start-error';
import type { Caller } from './actor';
import { findOtherIssuer, saveUser } from './store';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on the console's API only. */
    caller: Caller;
  }
}

const OPERATOR_ROLE = 'halyard-operator';

/** Refuses every request in this scope that has no valid access token, before its body is read. */
export function requireSignIn(api: Api, deps: Deps, signIn: SignIn): void {
  api.decorateRequest('caller');
  api.addHook('onRequest', async (request, reply) => {
    reply.header('cache-control', 'no-store');
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (token === undefined) throw new HttpError(401, 'Sign in, and send the access token as Authorization: Bearer.');
    request.caller = await identify(deps, await signIn.verify(token));
  });
  api.addHook('onError', (_request, reply, error, done) => {
    if (error instanceof HttpError && error.status === 401) reply.header('www-authenticate', 'Bearer');
    done();
  });
}

async function identify({ db, config }: Deps, identity: Identity): Promise<Caller> {
  const email = identity.email ?? '';
  const name = identity.name ?? identity.email ?? identity.subject;
  const userId = await saveUser(db, identity, { email, name });
  const operator = isOperator(config, identity);
  return { kind: 'person', userId, label: email || name, email, name, operator, expiresAt: identity.expiresAt };
}

function isOperator({ oidc, operators }: Config, { subject, email, emailVerified, realmRoles }: Identity): boolean {
  if (!oidc || realmRoles.includes(OPERATOR_ROLE) || operators.includes(subject)) return true;
  return (
    emailVerified && operators.some((entry) => entry.includes('@') && entry.toLowerCase() === email?.toLowerCase())
  );
}

/** Trial sign-in makes anyone an operator, so it must never open a database that real people rely on. */
export async function refuseTrialOnRealData({ db, config }: Deps): Promise<void> {
  const issuer = config.oidc ? undefined : await findOtherIssuer(db, TRIAL_ISSUER);
  if (issuer === undefined) return;
  throw new StartError(
    `People have signed in to this database through ${issuer}, so trial sign-in may not use it. ` +
      `Set HALYARD_OIDC_ISSUER, or point ${config.databaseUrl ? 'DATABASE_URL' : 'HALYARD_DATA_DIR'} at another.`,
  );
}
