import { can, flagAction, refusal, ROLES } from './permissions';

test.each([
  ['project:read', ['OWNER', 'ADMIN', 'USER', 'VIEWER']],
  [flagAction(false), ['OWNER', 'ADMIN', 'USER']],
  [flagAction(true), ['OWNER', 'ADMIN']],
  ['environment:manage', ['OWNER', 'ADMIN']],
  ['key:manage', ['OWNER', 'ADMIN']],
  ['member:manage', ['OWNER']],
  ['project:manage', ['OWNER']],
] as const)('%s is for %j', (action, roles) => {
  expect(ROLES.filter((role) => can(role, action))).toEqual(roles);
});

test('a refusal says who may, and what the role is', () => {
  expect(refusal('USER', flagAction(true))).toBe(
    'Only an OWNER or ADMIN can change flags in a protected environment. Your role is USER.',
  );
  expect(refusal('USER', flagAction(false))).toBeUndefined();
});
