import { screen } from '@testing-library/react';
import { renderInShell } from '../testing';
import { Guard } from './guard';

const guarded = (reason) => (
  <Guard reason={reason}>
    <button>Delete</button>
  </Guard>
);

test('without a reason the control is left as it is', async () => {
  const user = renderInShell(guarded(undefined));
  await user.tab();
  expect(screen.getByRole('button')).toHaveFocus();
});

test.each(['hover', 'tab'])('with a reason the control is disabled, and a %s shows why', async (action) => {
  const user = renderInShell(guarded('Only an OWNER can.'));
  expect(screen.getByRole('button')).toBeDisabled();
  await (action === 'tab' ? user.tab() : user.hover(screen.getByRole('group')));
  expect(await screen.findByRole('tooltip')).toHaveTextContent('Only an OWNER can.');
});
