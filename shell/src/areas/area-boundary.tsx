import type { RunningArea } from '@halyard/shared-ui';
import { Alert, Button } from 'antd';
import { Component, Suspense, type ReactNode } from 'react';

interface Props {
  area: RunningArea;
  loading: ReactNode;
  /** A failure is forgotten when this changes. */
  resetKey?: string;
  onRetry: () => void;
  children: ReactNode;
}

interface State {
  hasFailed: boolean;
  resetKey?: string;
}

/** Keeps an area's failure, in loading or in rendering, to the page or slot where it happens. */
export class AreaBoundary extends Component<Props, State> {
  override state: State = { hasFailed: false };

  static getDerivedStateFromError(): Partial<State> {
    return { hasFailed: true };
  }

  static getDerivedStateFromProps({ resetKey }: Props, state: State): State {
    return resetKey === state.resetKey ? state : { hasFailed: false, resetKey };
  }

  private readonly retry = (): void => {
    this.props.onRetry();
    this.setState({ hasFailed: false });
  };

  override render(): ReactNode {
    const { area, loading, children } = this.props;
    if (!this.state.hasFailed) return <Suspense fallback={loading}>{children}</Suspense>;
    return (
      <Alert
        type="warning"
        showIcon
        title="This part of the console is unavailable"
        description={`${area.name} ${area.version} could not be shown. Your flags and the rest of the console are not affected.`}
        action={<Button onClick={this.retry}>Retry</Button>}
      />
    );
  }
}
