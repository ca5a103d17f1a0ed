// A function's dynamic dims, each with a size to start from.
import type { TensorSpec } from '@weft/module-format';

/** The first pattern that a dim's name fits gives its size. A decoder starts with an empty cache. */
const USUAL_SIZES: readonly (readonly [RegExp, number])[] = [
  [/batch|^[nb]$/i, 1],
  [/^past[^+]*$/i, 0],
  [/channel/i, 3],
  [/height|width|^[hw]$/i, 224],
  [/./, 16],
];

/** Dims without names all start alike, since many of them must be equal. */
const UNNAMED_SIZE = 4;

export const inputLabel = ({ name }: TensorSpec, position: number): string => name || `input ${position}`;

/** By axis. Dims with one name are one dim. */
export function labelsOfDims(spec: TensorSpec, position: number): string[] {
  return spec.shape.map((_, axis) => spec.dimNames?.[axis] || `${inputLabel(spec, position)}, axis ${axis}`);
}

export function defaultSizes(specs: readonly TensorSpec[]): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const [position, spec] of specs.entries()) {
    for (const [axis, size] of spec.shape.entries()) {
      const usual = USUAL_SIZES.find(([pattern]) => pattern.test(spec.dimNames?.[axis] ?? ''));
      if (size === null) sizes.set(labelsOfDims(spec, position)[axis], usual?.[1] ?? UNNAMED_SIZE);
    }
  }
  return sizes;
}
