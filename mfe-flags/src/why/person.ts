import type { ExplainRequest } from '@halyard/shared-api/schemas';

/** Whom the question is about, as typed. */
export interface Person {
  userId: string;
  /** Comma-separated. */
  tags: string;
  attributes: ReadonlyMap<string, string>;
}

export const NOBODY: Person = { userId: '', tags: '', attributes: new Map() };

/** An empty field is left out, as by an application that does not know the value. */
export function toRequest({ userId, tags, attributes }: Person): Pick<ExplainRequest, 'userId' | 'tags' | 'context'> {
  const given = [...attributes].map(([name, text]) => [name, text.trim()] as const).filter(([, text]) => text !== '');
  return {
    userId: userId.trim() || undefined,
    tags: tags.split(',').flatMap((tag) => tag.trim() || []),
    context: Object.fromEntries(given),
  };
}
