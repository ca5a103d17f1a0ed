// Inputs for tests whose values are of no interest.

/** A tensor of a shape such as `2x3`, with varied elements between -1.5 and 1.5. */
export function wave(shape: string, seed = 0): string {
  const length = shape.split('x').reduce((count, size) => count * Number(size), 1);
  return `${shape}xf32=${Array.from({ length }, (_, at) => ((((at + seed) * 37) % 23) - 11) / 8).join(' ')}`;
}
