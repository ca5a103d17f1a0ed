// The page's findings, as cells and as Markdown.
import type { Entry, Figures } from './contest.ts';

export const HEADINGS = [
  'Model',
  'Sizes',
  'Weft (ms)',
  'onnxruntime-web (ms)',
  'Speed-up',
  'Relative error',
  'Settings of onnxruntime-web',
];

export const SOFTWARE_WARNING =
  'This adapter runs in software, on the CPU. Its times mean nothing: they say nothing of either engine on a GPU.';

export function describeAdapter({ vendor, architecture, device, description }: GPUAdapterInfo): string {
  return [vendor, architecture, device, description].filter(Boolean).join(' ') || 'unnamed';
}

/** Not every browser marks a software adapter as a fallback. */
export function isSoftware(info: GPUAdapterInfo): boolean {
  return (
    info.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|software|basic render|warp/i.test(describeAdapter(info))
  );
}

/** A failure takes the place of the figures. */
export function cellsOf({ file, sizes }: Entry, outcome: Figures | string): string[] {
  const described = [
    file.name,
    Object.entries(sizes)
      .map(([label, size]) => `${label}=${size}`)
      .join(', '),
  ];
  if (typeof outcome === 'string') return [...described, `not timed: ${outcome}`];
  const { weftMs, peerMs, speedUp, error, settings } = outcome;
  const figures = [weftMs.toFixed(2), peerMs.toFixed(2), `${speedUp.toFixed(2)}×`, error.toExponential(1)];
  return [...described, ...figures, settings];
}

export function markdownOf(preamble: readonly string[], rows: readonly (readonly string[])[]): string {
  const escape = (cell: string): string => cell.replace(/[\\|<[*`]/g, '\\$&').replace(/\s+/g, ' ');
  const line = (cells: readonly string[]): string =>
    `| ${HEADINGS.map((_, at) => escape(cells[at] ?? '')).join(' | ')} |`;
  return [...preamble, [HEADINGS, HEADINGS.map(() => '---'), ...rows].map(line).join('\n')].join('\n\n') + '\n';
}
