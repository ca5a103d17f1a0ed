// The attributes by which convolutions and pools say how their window slides.
import { dims, plural, type Dim } from '@weft/ir-core';
import type { Shape, Tensor } from '@weft/tensor-builder';
import { windowSpan, type ImageConvolution, type Sliding } from '@weft/tensor-builder/library';
import { integers, oneOf, optional, type AttributeValues } from './attributes.ts';

export const stepAttributes = { strides: [], dilations: [], pads: [] } as const;
/** Some exporters write an empty `auto_pad` for the default. */
export const slidingAttributes = {
  ...stepAttributes,
  auto_pad: oneOf('NOTSET', 'SAME_UPPER', 'SAME_LOWER', 'VALID', ''),
};
export const convolutionAttributes = { ...slidingAttributes, group: 1, kernel_shape: optional(integers) };

type SlidingValues = AttributeValues<typeof stepAttributes> & Partial<AttributeValues<typeof slidingAttributes>>;

/** An attribute that is empty, or has `count` entries. */
export function entriesOf(x: Tensor, name: string, list: readonly number[], count: number, fallback: number): number[] {
  if (list.length === 0) return Array<number>(count).fill(fallback);
  if (list.length !== count)
    x.builder.invalid(`the attribute '${name}' needs ${plural(count, 'number')} for ${x}, but has ${list.length}`);
  return [...list];
}

/** Halves each total. Where it is odd, the greater part comes last if `isUpper`, and else first. */
export function splitPadding(totals: Shape, isUpper: boolean): Pick<Sliding, 'low' | 'high'> {
  const lesser = totals.map((total) => dims.floorDiv(total, 2));
  const greater = totals.map((total, at) => dims.sub(total, lesser[at]));
  return isUpper ? { low: lesser, high: greater } : { low: greater, high: lesser };
}

/** As the attributes say, but for the padding that `SAME_UPPER` and `SAME_LOWER` ask for. */
export function explicitSliding(x: Tensor, rank: number, op: SlidingValues): Sliding {
  const pads = entriesOf(x, 'pads', op.auto_pad === 'VALID' ? [] : op.pads, 2 * rank, 0);
  const [strides, dilations] = (['strides', 'dilations'] as const).map((name) => {
    const steps = entriesOf(x, name, op[name], rank, 1);
    return steps.every((step) => step > 0)
      ? steps
      : x.builder.invalid(`the ${name} [${steps.join(', ')}] must be positive`);
  });
  return { strides, dilations, low: pads.slice(0, rank), high: pads.slice(rank) };
}

/** How a window of `sizes` slides over the axes of `x` that follow the batch and the channels. */
export function slidingOf(x: Tensor, sizes: Shape, op: SlidingValues): Sliding {
  if (x.rank < 3 || sizes.length !== x.rank - 2)
    x.builder.invalid(
      `a window with ${sizes.length} axes needs an input with a batch, channels and as many more, not ${x}`,
    );
  const sliding = explicitSliding(x, sizes.length, op);
  if (!op.auto_pad?.startsWith('SAME')) return sliding;
  const totals = sizes.map((size, at): Dim => {
    const lastStep = dims.add(dims.mod(dims.sub(x.shape[at + 2], 1), sliding.strides[at]), 1);
    return dims.max(dims.sub(windowSpan(size, sliding.dilations[at]), lastStep), 0);
  });
  return { ...sliding, ...splitPadding(totals, op.auto_pad === 'SAME_UPPER') };
}

/** The spatial sizes of `weights`, which must be as `kernel_shape` says, if it is given. */
export function kernelSizes(weights: Tensor, stated: readonly number[] | undefined): Shape {
  const sizes = weights.shape.slice(2);
  if (stated) {
    weights.builder.requireEqualShapes(sizes, stated, (show) => {
      return `the kernel_shape ${show(stated)} doesn't match the weights ${show(weights.shape)}`;
    });
  }
  return sizes;
}

/** The geometry of a Conv, or of one of its quantised forms. */
export function convolutionOf(
  x: Tensor,
  weights: Tensor,
  op: AttributeValues<typeof convolutionAttributes>,
): ImageConvolution {
  return { ...slidingOf(x, kernelSizes(weights, op.kernel_shape), op), groups: op.group };
}
