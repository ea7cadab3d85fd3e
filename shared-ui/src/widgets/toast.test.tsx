import { act, render, renderHook, screen } from '@testing-library/react';
import { App, ConfigProvider } from 'antd';
import { useEffect } from 'react';
import { useToast } from './toast';

function Themed({ children, colorPrimary = '#0f766e' }) {
  return (
    <ConfigProvider theme={{ zeroRuntime: true, token: { motion: false, colorPrimary } }}>
      <App notification={{ stack: false }}>{children}</App>
    </ConfigProvider>
  );
}

async function pass(milliseconds) {
  for (let passed = 0; passed < milliseconds; passed += 100) await act(() => jest.advanceTimersByTimeAsync(100));
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('a toast lasts 3 seconds, unless it offers an action', async () => {
  const { result } = renderHook(useToast, { wrapper: Themed });
  act(() => {
    result.current.success('Saved!');
    result.current.error('Error!', 'Error encountered!', { action: { label: 'Reopen', run: () => undefined } });
  });
  await pass(2800);
  expect(screen.getByText('Saved!')).toBeInTheDocument();
  await pass(600);
  expect(screen.queryByText('Saved!')).toBeNull();
  expect(screen.getByText('Reopen')).toBeInTheDocument();
});

test("a change of theme does not repeat an effect's toast", async () => {
  function Failing() {
    const toast = useToast();
    useEffect(() => void toast.error('Error!'), [toast]);
  }
  const { rerender } = render(<Themed children={<Failing />} />);
  await pass(200);
  rerender(<Themed colorPrimary="#2dd4bf" children={<Failing />} />);
  await pass(200);
  expect(screen.getAllByText('Error!')).toHaveLength(1);
});
