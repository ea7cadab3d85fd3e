import { z } from 'zod';
import { MAX_DESCRIPTION_LENGTH, MAX_TAGS } from '../limits';
import { id, line, name, paragraph } from './fields';
import { flagKey, percentage, saveFlag } from './flags';

export const PROJECT_FILE_FORMAT = 'halyard-project';
/** Rises when a file can hold something that an older server would not understand. */
export const PROJECT_FILE_VERSION = 1;

const MAX_SALT_LENGTH = 1000;
const tag = saveFlag.shape.tags.unwrap().unwrap().element.shape.text;

/** An unknown field is refused: dropping it could change who gets a flag. */
function entry<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? `has the unknown field "${issue.keys[0]}"` : undefined),
  });
}

/** One project, as export writes it and import reads it. It holds no secrets and no people. */
export const projectFile = entry({
  format: z.literal(PROJECT_FILE_FORMAT),
  formatVersion: z.int().min(1).max(PROJECT_FILE_VERSION),
  exportedAt: z.string().optional().describe('For people; an import does not read it'),
  projectId: id,
  name,
  environments: z.array(entry({ environmentId: id, name, protect: z.boolean() })),
  flags: z.array(
    entry({
      flagId: id,
      key: flagKey,
      salt: line(MAX_SALT_LENGTH).describe('Decides which users a percentage includes'),
      name,
      description: paragraph(MAX_DESCRIPTION_LENGTH),
    }),
  ),
  records: z
    .array(
      entry({
        id,
        flagId: id,
        environmentId: id,
        enabled: z.boolean(),
        archived: z.boolean(),
        percentage,
        tags: z.array(tag).max(MAX_TAGS, `must hold at most ${MAX_TAGS} tags`),
      }),
    )
    .describe("Each flag's settings in each environment that has it, oldest first"),
});
export type ProjectFile = z.infer<typeof projectFile>;

export const importResult = z.object({
  projectId: id.nullable().describe('The new project; null in a preview'),
  name: z.string(),
  flagCount: z.int(),
  environments: z.array(
    z.object({ name: z.string(), protect: z.boolean(), flagCount: z.int(), enabledCount: z.int() }),
  ),
  notes: z.array(z.string()).describe('What the importer should know, as sentences'),
});
export type ImportResult = z.infer<typeof importResult>;
