// Keeps the chart's figures in a file beside it, so that a run replaces only those that it measured.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, format, parse } from 'node:path';
import { WeftError } from '@weft/module-format';
import { NATIVE_PEER, PEER } from '../tables.ts';
import { drawChart, type Panel, type Series } from './chart.ts';
import { geometricMean, type Part } from './part.ts';

/** In the order in which they are drawn. */
const TITLES = {
  wasm: `Wasm: Weft's speed, as a multiple of ${PEER}'s`,
  native: `Native: Weft's speed, as a multiple of ${NATIVE_PEER}'s`,
  iree: "Native: Weft's speed, as a multiple of IREE's",
};

interface SpeedUps {
  readonly models: readonly string[];
  readonly series: readonly Series[];
}

type Figures = Partial<Record<keyof typeof TITLES, SpeedUps>>;

function panelOf(title: string, { models, series }: SpeedUps): Panel {
  const withMeans = series.map(({ name, values }) => ({ name, values: [...values, geometricMean(values)] }));
  return { title, groups: [...models, 'Geometric mean'], series: withMeans };
}

export function updateChart(chart: string, measured: Figures): void {
  const path = format({ ...parse(chart), base: undefined, ext: '.json' });
  const figures: Figures = { ...(existsSync(path) && JSON.parse(readFileSync(path, 'utf8'))), ...measured };
  const panels = Object.entries(TITLES).flatMap(([key, title]) => {
    const speedUps = figures[key as keyof Figures];
    return speedUps ? [panelOf(title, speedUps)] : [];
  });
  if (panels.length === 0) throw new WeftError(`${path} has no figures; the parts speed and native-speed write them`);
  mkdirSync(dirname(chart), { recursive: true });
  const rounded = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toFixed(2)) : value);
  writeFileSync(path, `${JSON.stringify(figures, rounded, 2)}\n`);
  writeFileSync(chart, drawChart(panels));
  console.log(`\nThe chart is in ${chart}.`);
}

export const chart: Part = {
  name: 'chart',
  title: 'The chart, from the figures that were kept',
  run: async (setting) => (updateChart(setting.chart, {}), []),
};
