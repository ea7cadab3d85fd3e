import { App, ConfigProvider } from 'antd';
import { useMemo, type ReactNode } from 'react';
import './global.css';
import { themeFor } from './tokens';

export function Theme({ colorScheme, children }: { colorScheme: 'light' | 'dark'; children: ReactNode }): ReactNode {
  const theme = useMemo(() => themeFor(colorScheme), [colorScheme]);
  return (
    <ConfigProvider theme={theme} wave={{ disabled: true }}>
      <App notification={{ placement: 'bottomRight', stack: false, maxCount: 4 }}>{children}</App>
    </ConfigProvider>
  );
}
