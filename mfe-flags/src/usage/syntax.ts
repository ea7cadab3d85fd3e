/** How a language's example takes any text. */
export interface Syntax {
  /** Text as it is written between the example's quotes. */
  escape: (text: string) => string;
  /** What takes the place of the example's one tag, with its quotes or its query parameter. */
  tags: (tags: string[]) => string;
}

/** Characters that end a line, cannot be seen or reorder their neighbours. Those beyond 16 bits do no harm. */
const INVISIBLE = /(?=[^\u{10000}-\u{10ffff}])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
/** Before version 18, Java reads its source in the system's encoding. */
const BEYOND_ASCII = /[^ -~]/g;
/** Java decodes Unicode escapes before it looks for the end of a line. */
const LINE_ENDS: Partial<Record<string, string>> = { '\n': '\\n', '\r': '\\r' };

function unitEscape(unit: string): string {
  return LINE_ENDS[unit] ?? `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

function withBackslashes(quote: string, unsafe: RegExp): Syntax {
  const escape = (text: string): string =>
    text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`).replace(unsafe, unitEscape);
  return { escape, tags: (tags) => tags.map((tag) => quote + escape(tag) + quote).join(', ') };
}

export const JAVASCRIPT = withBackslashes("'", INVISIBLE);
export const PYTHON_AND_GO = withBackslashes('"', INVISIBLE);
export const JAVA = withBackslashes('"', BEYOND_ASCII);

export const SHELL: Syntax = {
  // Inside single quotes a POSIX shell interprets nothing but the quote itself.
  escape: (text) => text.replaceAll("'", `'\\''`),
  tags: (tags) => (tags.length > 0 ? `?tags=${tags.map(encodeURIComponent).join(',').replaceAll("'", '%27')}` : ''),
};
