// Numbers as people read them.

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? singular : plural}`;
}

export const rounded = (value: number, digits = 3): string => `${Number(value.toPrecision(digits))}`;

export function formatSize(bytes: number): string {
  if (bytes < 1e3) return counted(bytes, 'byte');
  return bytes < 1e6 ? `${rounded(bytes / 1e3)} kB` : `${rounded(bytes / 1e6)} MB`;
}

/** The step of Chromium's clock. Other browsers' are coarser. */
export const CLOCK_TICK_MS = globalThis.crossOriginIsolated ? 0.005 : 0.1;

export function formatTime(ms: number): string {
  if (ms === 0) return `under ${CLOCK_TICK_MS} ms`;
  return ms < 1e3 ? `${rounded(ms)} ms` : `${rounded(ms / 1e3)} s`;
}
