import { randomUUID } from 'node:crypto';
import { runningKeycloak } from './start-keycloak';

export interface User {
  id: string;
  email: string;
  password: string;
}

/** Calls the admin API of the realm `halyard`. What it creates is answered with its id. */
export async function admin<Reply = string>(method: string, path: string, body?: unknown): Promise<Reply> {
  const { port, adminPassword } = runningKeycloak();
  const origin = `http://127.0.0.1:${port}`;
  const grant = { grant_type: 'password', client_id: 'admin-cli', username: 'admin', password: adminPassword };
  const tokens = await fetch(`${origin}/realms/master/protocol/openid-connect/token`, {
    method: 'POST',
    body: new URLSearchParams(grant),
  });
  const { access_token: token } = (await tokens.json()) as { access_token: string };

  const response = await fetch(`${origin}/admin/realms/halyard${path}`, {
    method,
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`Keycloak answered ${response.status} to ${method} ${path}: ${text}`);
  return (text ? JSON.parse(text) : response.headers.get('location')?.split('/').at(-1)) as Reply;
}

export async function createUser(): Promise<User> {
  const email = `user-${randomUUID().slice(0, 8)}@example.com`;
  const password = randomUUID();
  const profile = { username: email, email, firstName: 'Test', lastName: 'User', enabled: true };
  const id = await admin('POST', '/users', { ...profile, credentials: [{ type: 'password', value: password }] });
  return { id, email, password };
}

export async function setTokenLifespan(seconds: number): Promise<void> {
  await admin('PUT', '', { accessTokenLifespan: seconds });
}
