import { mergeConditions } from './merge';

const list = (...values) => ({ attribute: 'userId', operator: 'in', values });
const age = (value) => ({ attribute: 'age', operator: 'numberGt', values: [value] });

test.each([
  ['both add and remove ids', [list('a', 'b')], [list('b', 'c')], [list('a', 'd', 'c')], [list('d', 'c')]],
  [
    'only they change a number',
    [list('a'), age('1')],
    [list('b'), age('1')],
    [list('a'), age('2')],
    [list('b'), age('2')],
  ],
  ['both change a number', [age('1')], [age('2')], [age('3')], [age('2')]],
  ['they turn the list around', [list('a')], [list('b')], [{ ...list('c'), negate: true }], [list('b')]],
])('two edits meet when %s', (_, start, ours, theirs, merged) => {
  expect(mergeConditions(start, ours, theirs)).toEqual(merged);
});
