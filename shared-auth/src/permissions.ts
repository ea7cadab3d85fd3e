/** The one permission table. The server asks it "is this call allowed?", the console "why is this control disabled?". */

export const ROLES = ['OWNER', 'ADMIN', 'USER', 'VIEWER'] as const;
export type Role = (typeof ROLES)[number];

interface Permission {
  /** Completes the sentence "Only an OWNER can …". */
  activity: string;
  roles: readonly Role[];
}

export const PERMISSIONS = {
  'project:read': { activity: 'view the project and set favorites', roles: ROLES },
  'flag:change': { activity: 'change flags', roles: ['OWNER', 'ADMIN', 'USER'] },
  'flag:change-protected': { activity: 'change flags in a protected environment', roles: ['OWNER', 'ADMIN'] },
  'change:request': { activity: 'request changes', roles: ['OWNER', 'ADMIN', 'USER'] },
  'change:review': { activity: "approve or decline other people's requests", roles: ['OWNER', 'ADMIN'] },
  'approval:lift': { activity: 'lift the need for approval from an environment', roles: ['OWNER'] },
  'environment:manage': { activity: 'create, edit or delete environments', roles: ['OWNER', 'ADMIN'] },
  'key:manage': { activity: 'manage keys and tokens', roles: ['OWNER', 'ADMIN'] },
  'webhook:manage': { activity: 'manage webhooks', roles: ['OWNER', 'ADMIN'] },
  'member:manage': { activity: 'invite and manage users', roles: ['OWNER'] },
  'project:manage': { activity: 'edit or delete the project', roles: ['OWNER'] },
} as const satisfies Record<string, Permission>;

export type Action = keyof typeof PERMISSIONS;

export function can(role: Role, action: Action): boolean {
  const { roles }: Permission = PERMISSIONS[action];
  return roles.includes(role);
}

/** Why the role may not do this, as a sentence for the user; undefined when it may. */
export function refusal(role: Role, action: Action): string | undefined {
  if (can(role, action)) return undefined;
  const { activity, roles }: Permission = PERMISSIONS[action];
  const allowed = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(roles);
  return `Only an ${allowed} can ${activity}. Your role is ${role}.`;
}

/** The action that changing a flag amounts to in an environment. */
export function flagAction(isProtected: boolean): Action {
  return isProtected ? 'flag:change-protected' : 'flag:change';
}

export interface Protection {
  protect: boolean;
  /** Even an ADMIN's or OWNER's changes need a second person's approval. */
  requireApproval: boolean;
}

/** Why the role may not change flags in an environment without asking; undefined when it may. */
export function environmentRefusal(role: Role, environment: Protection, onlySwitchesOff = false): string | undefined {
  const reason = refusal(role, flagAction(environment.protect));
  // Switching off is the emergency stop, which cannot wait for a second person.
  if (reason !== undefined || !environment.requireApproval || onlySwitchesOff) return reason;
  return "Changes in this environment need a second person's approval. Request the change instead.";
}
