import { z } from 'zod';
import { id, name, time } from './fields';

const kind = z.enum(['server', 'frontend']).describe('A server token reads definitions; a frontend one only evaluates');

export const createEnvironmentToken = z.object({ name, kind: kind.optional() });
export type CreateEnvironmentToken = z.infer<typeof createEnvironmentToken>;

export const environmentToken = z.object({ tokenId: id, name: z.string(), kind, createdAt: time });
export type EnvironmentToken = z.infer<typeof environmentToken>;

export const newEnvironmentToken = environmentToken.extend({ secret: z.string().describe('Shown only this once') });
export type NewEnvironmentToken = z.infer<typeof newEnvironmentToken>;
