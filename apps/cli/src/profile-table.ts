// A profile as text.

import type { DispatchProfile } from '@weft/diagnose';

const HEADINGS = ['ms', 'share', 'GFLOP/s', 'runs', 'dispatch', 'source'];
const NUMERIC_COLUMNS = 4;

export function profileTable(dispatches: readonly DispatchProfile[]): string {
  const rows = [HEADINGS, ...dispatches.map(cellsOf)];
  const widths = HEADINGS.map((_, column) => rows.reduce((width, row) => Math.max(width, row[column].length), 0));
  const pad = (cell: string, column: number) =>
    column < NUMERIC_COLUMNS ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()).join('\n');
}

function cellsOf({ ms, share, gflops, runs, launches, kernel, line, origin }: DispatchProfile): string[] {
  const source = [line && `line ${line}`, origin].filter(Boolean).join(', from ');
  return [
    ms.toFixed(3),
    `${(100 * share).toFixed(1)}%`,
    gflops?.toFixed(2) ?? '-',
    `${Number(runs.toFixed(1))}`,
    launches > runs ? `${kernel} (${Number((launches / runs).toFixed(1))} launches)` : kernel,
    source,
  ];
}
