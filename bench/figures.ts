import { cpus } from 'node:os';

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

export function describeMachine(): string {
  const cores = cpus();
  return `Node ${process.versions.node}, ${cores.length} cores of ${cores[0]?.model ?? 'an unknown processor'}`;
}
