export interface Cell {
  text: string;
  /** Quotes keep a value whole, with its commas and spaces. */
  isQuoted: boolean;
}

// Byte order marks, zero-width spaces and direction marks. Joiners stay: they are part of Persian words and of emoji.
const INVISIBLE = /[\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069\uFEFF]/g;
const LINE_BREAK = /[\n\v\f\r\u0085\u2028\u2029]/;
const BULLET = /^ *[-*•] +/;
// A quote counts only around a whole cell, so O'Brien and 15" keep theirs. In 1,23E+15 the comma is a decimal one.
const CELL = /(?:"((?:[^"]|"")*)"|'([^']*)'|“([^”]*)”)(?=[,;\t ，；、]|$)|\d,\d+E\+\d\d$|[^,;\t ，；、][^,;\t，；、]*/g;

/** Pasted text as rows of cells, with no blank ones. Numbers stay text, so no digit of a long id is lost. */
export function pastedRows(pasted: string): Cell[][] {
  const text = pasted
    .replace(INVISIBLE, '')
    .replace(/\p{Zs}/gu, ' ')
    .trim();
  const items = (/^\[([^[\]]*)\]$/.exec(text) ?? /^\(([^()]*)\)$/.exec(text))?.[1];
  const rows = jsonTexts(text) ?? (items === undefined || /^[^\d,"']+$/.test(items) ? text : items);
  return (typeof rows === 'string' ? rows.split(LINE_BREAK).map(cellsOf) : [rows])
    .map((row) => row.filter((cell) => cell.text !== ''))
    .filter((row) => row.length > 0);
}

function jsonTexts(text: string): Cell[] | undefined {
  try {
    const json: unknown = JSON.parse(text);
    if (!Array.isArray(json) || !json.every((item) => typeof item === 'string')) return undefined;
    return json.map((item) => ({ text: item.trim(), isQuoted: true }));
  } catch {
    return undefined;
  }
}

function cellsOf(line: string): Cell[] {
  return Array.from(line.replace(BULLET, '').matchAll(CELL), ([bare, double, single, curly]) => {
    const quoted = double?.replaceAll('""', '"') ?? single ?? curly;
    return { text: (quoted ?? bare).trim(), isQuoted: quoted !== undefined };
  });
}
