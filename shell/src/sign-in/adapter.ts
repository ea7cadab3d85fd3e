import type Keycloak from 'keycloak-js';
import type { KeycloakAdapter } from 'keycloak-js';
import { askInFrame, leaveFor } from './navigation';

/**
 * How keycloak-js reaches the provider. Its own adapter adds a history entry for each sign-in, which traps the Back
 * button, and its silent check loads two more pages first and waits for ever on a provider that does not answer.
 */
export function createAdapter(keycloak: Keycloak): KeycloakAdapter {
  async function checkSilently(): Promise<void> {
    const redirectUri = `${location.origin}/silent-check-sso.html`;
    const answer = await askInFrame(await keycloak.createLoginUrl({ prompt: 'none', redirectUri }));
    if (answer) history.replaceState(history.state, '', `/${answer}`);
  }

  return {
    login: async (options) =>
      options?.prompt === 'none' ? checkSilently() : leaveFor(await keycloak.createLoginUrl(options)),
    logout: () => leaveFor(keycloak.createLogoutUrl()),
    register: async (options) => leaveFor(await keycloak.createRegisterUrl(options)),
    accountManagement: () => leaveFor(keycloak.createAccountUrl()),
    // Fixed, so that the provider can match it exactly, and no deep link's query is taken for part of the protocol.
    redirectUri: (options) => options?.redirectUri ?? `${location.origin}/`,
  };
}
