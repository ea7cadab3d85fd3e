import { Line } from '@ant-design/charts';
import { useDeployment } from '@halyard/shared-ui';
import { theme } from 'antd';
import { memo, useCallback, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { formatTime, type Minute } from '../timeline';
import { MinuteTooltip } from './minute-tooltip';

const MAX_TICKS = 10;
const TICK_STEPS = [1, 2, 5, 10, 15];
/** Tall enough for a first request to look like one among few, with whole numbers on the axis. */
const MIN_PEAK = 4;

const compact = new Intl.NumberFormat(undefined, { notation: 'compact', maximumSignificantDigits: 3 });

/** Round times on the viewer's clock. */
function ticksOf(timeline: Minute[]): number[] {
  const step = TICK_STEPS.find((candidate) => timeline.length / candidate <= MAX_TICKS) ?? 30;
  return timeline.map(({ time }) => time).filter((time) => new Date(time).getMinutes() % step === 0);
}

interface LinesProps {
  timeline: Minute[];
  /** Gives the tooltip's content for the minute under the pointer. */
  tooltipAt: (time: number) => HTMLElement;
}

/** Memoised, since the library redraws at every render. */
const Lines = memo(function Lines({ timeline, tooltipAt }: LinesProps): ReactNode {
  const { colorScheme } = useDeployment();
  const { token } = theme.useToken();

  // On comes last, so that it is drawn over Off.
  const points = (['off', 'on'] as const).flatMap((answer) =>
    timeline.map((minute) => ({ time: minute.time, answer, count: minute[answer] })),
  );
  const [previous, current] = timeline.slice(-2).map(({ time }) => time);
  const changed = timeline.filter(({ changes }) => changes.length > 0).map(({ time }) => ({ time, count: 0 }));
  const labels = {
    labelFill: token.colorTextSecondary,
    labelOpacity: 1,
    labelFillOpacity: 1,
    labelFontFamily: token.fontFamily,
    labelSpacing: 10,
    tick: false,
  };

  return (
    <Line
      theme={{ type: colorScheme === 'dark' ? 'classicDark' : 'classic', view: { viewFill: 'transparent' } }}
      data={points}
      xField="time"
      yField="count"
      colorField="answer"
      animate={false}
      legend={false}
      margin={0}
      marginTop={10}
      paddingLeft={44}
      paddingRight={28}
      paddingBottom={30}
      style={{ lineWidth: 2, lineJoin: 'round' }}
      scale={{
        x: { type: 'linear', nice: false, tickMethod: () => ticksOf(timeline) },
        y: { domain: [0, Math.max(MIN_PEAK, ...points.map(({ count }) => count))], nice: true },
        color: { domain: ['on', 'off'], range: [token.colorPrimary, token.colorTextTertiary] },
      }}
      axis={{
        x: { ...labels, labelFormatter: formatTime, grid: false, transform: [{ type: 'hide', margin: [0, 8] }] },
        y: {
          ...labels,
          labelFormatter: (count: number) => compact.format(count),
          tickFilter: (count: number) => Number.isInteger(count),
          gridStroke: token.colorBorderSecondary,
          gridStrokeOpacity: 1,
          gridLineDash: [0, 0],
          gridLineWidth: 1,
        },
      }}
      annotations={[
        {
          type: 'rangeX',
          data: [{ times: [previous, current] }],
          xField: 'times',
          animate: false,
          style: { fill: token.colorText, fillOpacity: 0.06 },
        },
        {
          type: 'lineX',
          data: changed,
          xField: 'time',
          animate: false,
          style: { stroke: token.colorWarning, strokeOpacity: 0.7, lineDash: [3, 4] },
        },
        {
          type: 'point',
          data: changed,
          xField: 'time',
          yField: 'count',
          animate: false,
          style: { shape: 'diamond', r: 5, fill: token.colorWarning, fillOpacity: 1, lineWidth: 0 },
        },
      ]}
      tooltip={{ title: ({ time }: { time: number }) => String(time) }}
      interaction={{
        tooltip: {
          crosshairsStroke: token.colorText,
          render: (_: unknown, { title }: { title: string }) => tooltipAt(Number(title)),
          css: {
            '.g2-tooltip': {
              'background-color': token.colorBgElevated,
              'border-radius': `${token.borderRadius}px`,
              'box-shadow': `0 0 0 1px ${token.colorBorderSecondary}, ${token.boxShadowSecondary}`,
              'font-family': 'inherit',
              opacity: 1,
            },
          },
        },
      }}
    />
  );
});

/** The tooltip is a portal: names in it stay text, and the library's own way to draw JSX fails on React 19. */
export function RequestLines({ timeline }: { timeline: Minute[] }): ReactNode {
  const [tooltip] = useState(() => document.createElement('div'));
  const [pointedAt, setPointedAt] = useState<number>();
  const tooltipAt = useCallback(
    (time: number) => {
      setPointedAt(time);
      return tooltip;
    },
    [tooltip],
  );
  const minute = timeline.find(({ time }) => time === pointedAt);
  return (
    <>
      <Lines timeline={timeline} tooltipAt={tooltipAt} />
      {minute && createPortal(<MinuteTooltip minute={minute} isRunning={minute === timeline.at(-1)} />, tooltip)}
    </>
  );
}
