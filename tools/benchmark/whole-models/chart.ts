// Draws the speed-ups as SVG bar charts, one above another. It has no background, and only colours that show on white and on black.

export interface Series {
  readonly name: string;
  /** One for each group. */
  readonly values: readonly number[];
}

export interface Panel {
  readonly title: string;
  readonly groups: readonly string[];
  readonly series: readonly Series[];
}

/** Of one panel. */
const [WIDTH, HEIGHT] = [840, 240];
const PLOT = { left: 36, right: WIDTH - 8, top: 64, bottom: HEIGHT - 44 };
const LEGEND_PITCH = 200;
const MOST_GRID_STEPS = 5;
const INK = '#768390';
/** A hue for each host and a shade for each thread count. Blue and orange stay apart in colour blindness. */
const COLOURS = ['#58a6ff', '#1f6feb', '#f0a04b', '#d1600a'];
/** The part of a group's width that its bars take. */
const FILL = 0.86;

type Attributes = Readonly<Record<string, string | number>>;

function element(tag: string, attributes: Attributes, text?: string): string {
  const format = (value: string | number) => (typeof value === 'number' ? Number(value.toFixed(1)) : value);
  const opening = [tag, ...Object.entries(attributes).map(([name, value]) => `${name}="${format(value)}"`)].join(' ');
  return text === undefined ? `<${opening}/>` : `<${opening}>${text}</${tag}>`;
}

function drawPanel({ title, groups, series }: Panel): string[] {
  const peak = Math.max(1, ...series.flatMap(({ values }) => values));
  const step = Math.ceil(peak / MOST_GRID_STEPS);
  const highest = step * Math.ceil(peak / step);
  const y = (value: number) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * value) / highest;
  const groupWidth = (PLOT.right - PLOT.left) / groups.length;
  const barWidth = (FILL * groupWidth) / Math.max(series.length, COLOURS.length);
  const centred = { 'text-anchor': 'middle' };
  const rule = (value: number, style: Attributes) =>
    element('line', { x1: PLOT.left, x2: PLOT.right, y1: y(value), y2: y(value), stroke: INK, ...style });

  const grid = Array.from({ length: highest / step + 1 }, (_, at) => at * step).map((value) => [
    rule(value, { 'stroke-opacity': '0.25' }),
    element('text', { x: PLOT.left - 6, y: y(value) + 4, 'text-anchor': 'end' }, `${value}×`),
  ]);
  const bars = series.flatMap(({ values }, lane) =>
    values.map((value, group) => {
      const x = PLOT.left + (group + 0.5) * groupWidth + (lane - series.length / 2) * barWidth;
      const fill = COLOURS[lane % COLOURS.length];
      return [
        element('rect', { x: x + 1, y: y(value), width: barWidth - 2, height: PLOT.bottom - y(value), fill }),
        element('text', { x: x + barWidth / 2, y: y(value) - 4, 'font-size': 11, ...centred }, value.toFixed(1)),
      ];
    }),
  );
  const labels = groups.map((name, group) =>
    element('text', { x: PLOT.left + (group + 0.5) * groupWidth, y: PLOT.bottom + 19, ...centred }, name),
  );
  const legend = series.map(({ name }, lane) => {
    const x = PLOT.left + lane * Math.min(LEGEND_PITCH, (PLOT.right - PLOT.left) / series.length);
    const swatch = element('rect', { x, y: 29, width: 12, height: 12, fill: COLOURS[lane % COLOURS.length] });
    return [swatch, element('text', { x: x + 18, y: 40 }, name)];
  });
  return [
    element('text', { x: PLOT.left, y: 18, 'font-size': 15, 'font-weight': 600 }, title),
    ...[legend, grid, bars].flat(2),
    rule(1, { 'stroke-dasharray': '5 3' }),
    ...labels,
  ];
}

export function drawChart(panels: readonly Panel[]): string {
  const body = [
    element('title', {}, "Weft's speed, as a multiple of its peers'"),
    ...panels.map((panel, at) =>
      element('g', { transform: `translate(0 ${at * HEIGHT})` }, drawPanel(panel).join('\n')),
    ),
  ];
  const viewBox = `0 0 ${WIDTH} ${panels.length * HEIGHT}`;
  const canvas = { xmlns: 'http://www.w3.org/2000/svg', viewBox, width: WIDTH, role: 'img' };
  const style = { fill: INK, 'font-family': 'system-ui, sans-serif', 'font-size': 13 };
  return `${element('svg', { ...canvas, ...style }, `\n${body.join('\n')}\n`)}\n`;
}
