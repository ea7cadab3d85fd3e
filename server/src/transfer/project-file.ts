import { PROJECT_FILE_FORMAT, PROJECT_FILE_VERSION, projectFile, type ProjectFile } from '@halyard/shared-api/schemas';
import { HttpError } from '../http/errors';
import { compileValidator } from '../http/validation';

export const MAX_FILE_BYTES = 64 * 1024 * 1024;

const validate = compileValidator({ schema: projectFile, method: 'POST', url: '' });

/** Reads a file that did not come through a route, and checks it as the route would. */
export function readProjectFile(bytes: Buffer): ProjectFile {
  const result = validate(parseProjectFile(bytes)) as { value: ProjectFile } | { error: HttpError };
  if ('error' in result) throw result.error;
  return result.value;
}

/** The file's JSON, once it is known to be an export in a format that this server reads. */
export function parseProjectFile(bytes: Buffer): unknown {
  const json = parseJson(decode(bytes));
  const { format, formatVersion } = Object(json) as Record<string, unknown>;
  if (format !== PROJECT_FILE_FORMAT) {
    throw new HttpError(400, `This is not a Halyard export: it lacks "format": "${PROJECT_FILE_FORMAT}".`);
  }
  if (typeof formatVersion === 'number' && formatVersion > PROJECT_FILE_VERSION) {
    const versions = `its formatVersion is ${formatVersion}, and this server reads up to ${PROJECT_FILE_VERSION}`;
    throw new HttpError(400, `This file comes from a newer Halyard: ${versions}. Upgrade the server first.`);
  }
  return json;
}

/** Windows PowerShell's ">" writes UTF-16. JSON starts with an ASCII character, so that shows even without a BOM. */
function encodingOf([first, second]: Buffer): string {
  if (first === 0xfe || first === 0) return 'utf-16be';
  return first === 0xff || second === 0 ? 'utf-16le' : 'utf-8';
}

function decode(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    const place = placeOf(text, text.indexOf('\uFFFD'));
    throw new HttpError(400, `The file is not UTF-8 or UTF-16 text (${place}). Save the export as UTF-8.`);
  }
}

function parseJson(text: string): unknown {
  if (text.trim() === '') throw new HttpError(400, 'The file is empty.');
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = (error as SyntaxError).message
      .replace(/(?: in JSON)? at position (\d+).*/, (_, offset: string) => ` at ${placeOf(text, Number(offset))}`)
      .replace(/ is not valid JSON$/, '')
      .replace(/[\s\p{Cc}]+/gu, ' ');
    throw new HttpError(400, `The file is not valid JSON: ${cause}.`);
  }
}

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}
