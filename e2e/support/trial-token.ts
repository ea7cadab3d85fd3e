import { createHash, randomBytes } from 'node:crypto';
import type { ConsoleConfig } from '@halyard/shared-api/schemas';

export interface AccessToken {
  value: string;
  /** In milliseconds since the epoch. */
  expiresAt: number;
}

/** Signs in to the trial provider as a browser would, through its form and the code flow. */
export async function trialToken(serverUrl: string, email: string): Promise<AccessToken> {
  const { keycloak } = (await (await fetch(`${serverUrl}/console.json`)).json()) as ConsoleConfig;
  const endpoints = new URL(`${keycloak.url}/realms/${keycloak.realm}/protocol/openid-connect`, serverUrl).href;
  const client = { client_id: keycloak.clientId, redirect_uri: `${serverUrl}/` };
  const verifier = randomBytes(32).toString('base64url');

  const request = new URLSearchParams({
    ...client,
    response_type: 'code',
    code_challenge_method: 'S256',
    code_challenge: createHash('sha256').update(verifier).digest('base64url'),
  });
  const answer = await postForm(`${endpoints}/auth?${request.toString()}`, { email });
  const code = new URL(answer.headers.get('location') ?? serverUrl).searchParams.get('code') ?? '';

  const exchange = { ...client, grant_type: 'authorization_code', code, code_verifier: verifier };
  const reply = await postForm(`${endpoints}/token`, exchange);
  const tokens = (await reply.json()) as { access_token: string; expires_in: number };
  return { value: tokens.access_token, expiresAt: Date.now() + tokens.expires_in * 1000 };
}

async function postForm(url: string, fields: Record<string, string>): Promise<Response> {
  const response = await fetch(url, { method: 'POST', body: new URLSearchParams(fields), redirect: 'manual' });
  if (response.status >= 400) throw new Error(`Trial sign-in answered ${response.status}: ${await response.text()}`);
  return response;
}
