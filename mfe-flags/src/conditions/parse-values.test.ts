import { parseValues } from './parse-values';

test.each([
  ['LF lines', 'u1\nu2\n007'],
  ['CRLF lines with blank ones', '\r\nu1\r\n\r\nu2\r\n007\r\n'],
  ['CR lines', 'u1\ru2\r007'],
  ['commas', 'u1, u2,007,'],
  ['full-width commas', 'u1，u2、007'],
  ['semicolons', 'u1;u2; 007;'],
  ['a spreadsheet row', 'u1\tu2\t\t007\n'],
  ['spaces', '  u1 u2   007 '],
  ['no-break spaces', 'u1\u00A0u2\u202F007'],
  ['lines that end in commas', 'u1,\nu2,\n007,'],
  ['a column with empty neighbours', ';u1;;\n;u2;;\n;007;;'],
  ['quoted cells', '"u1"\r\n"u2"\r\n"007"'],
  ['single and curly quotes', "'u1', 'u2', “007”"],
  ['a JSON array', '[\n  "u1",\n  "u2",\n  "007"\n]'],
  ["a program's array", "['u1', 'u2', '007',]"],
  ['a list from SQL', "('u1', 'u2', '007')"],
  ['a bulleted list', '- u1\n- u2\n• 007'],
  ['invisible marks', '\uFEFFu1\u200B\n\u200Eu2\n\u202A007\u202C'],
])('reads %s, and has no doubt', (_, text) => {
  expect(parseValues(text)).toEqual({ values: ['u1', 'u2', '007'], repeats: 0 });
});

test.each([
  ['New York\nSan Luis Obispo\nOslo', ['New York', 'San Luis Obispo', 'Oslo']],
  ['New York', ['New York']],
  ['iPhone 15, Pixel 9', ['iPhone 15', 'Pixel 9']],
  ['"Doe, Jo","say ""hi""","a1 b2"', ['Doe, Jo', 'say "hi"', 'a1 b2']],
  ["O'Brien, D'Arcy, 15\"", ["O'Brien", "D'Arcy", '15"']],
  ['[12345678901234567891, 2]', ['12345678901234567891', '2']],
  ['["a\\u00e9", "b,c"]', ['aé', 'b,c']],
  ['[beta]', ['[beta]']],
  ['ID\nDE\nFR', ['ID', 'DE', 'FR']],
  ['email\nsms', ['email', 'sms']],
  [' \n,;\t', []],
])('keeps the values of %j whole', (text, values) => {
  expect(parseValues(text)).toEqual({ values, repeats: 0 });
});

test('counts the repeats among 10,000 ids, and keeps their order and case', () => {
  const ids = Array.from({ length: 9999 }, (_, index) => `u${index}`).concat('U1');
  for (const separator of ['\n', ', ', ' ']) {
    expect(parseValues([...ids, ...ids.slice(0, 37)].join(separator))).toEqual({ values: ids, repeats: 37 });
  }
});

test.each([
  ['user_id\n1\n2', ['1', '2'], '“user_id” on top was taken for a heading and left out'],
  ['"E-mail"\na@example.com', ['a@example.com'], 'taken for a heading'],
  ['Kundennummer\n1\n2\n3', ['Kundennummer', '1', '2', '3'], '“Kundennummer” on top was kept as a value'],
  ['1\tfree\n2\tpaid', ['1', 'free', '2', 'paid'], 'several columns'],
  ['DE AT CH', ['DE', 'AT', 'CH'], '“DE AT CH” was split at its spaces'],
  ['SW1A 1AA\nM1 2AB', ['SW1A', '1AA', 'M1', '2AB'], '“SW1A 1AA” was split at its spaces'],
  ['Rio de Janeiro', ['Rio de Janeiro'], 'was kept as one value'],
  ['ann bo\ncy di', ['ann bo', 'cy di'], '“ann bo” was kept as one value'],
  ['17\n1.23E+15', ['17', '1.23E+15'], 'cut long ids down to “1.23E+15”'],
  ['17\n1,23E+15', ['17', '1,23E+15'], 'cut long ids down to “1,23E+15”'],
  ['17.0\n18.0', ['17.0', '18.0'], 'ends in “.0”'],
  [`1\n${'x'.repeat(1025)}`, ['1', 'x'.repeat(1025)], 'longer than the 1024 characters'],
])('says what is doubtful about paste %#', (text, values, note) => {
  expect(parseValues(text)).toEqual({ values, repeats: 0, note: expect.stringContaining(note) });
});
