// The ops that combine or order elements with a region.
import { chlo, mhlo, stablehlo } from '@weft/dialect-stablehlo';
import { i32, type Dim, type Region } from '@weft/ir-core';
import { reduce, reduceWindow, selectAndScatter, sort, topK, type Scalar, type Tensor } from '@weft/tensor-builder';
import { ranked } from '@weft/tensor-builder/library';
import { lower, onScalars, promoted, type Context, type Lowering } from '../lowering.ts';
import { ofOneShape } from './elementwise.ts';

/** Splits a padding tensor's elements, which are a low and a high amount for each axis. */
export function edges(padding: readonly Dim[] | undefined): { low?: Dim[]; high?: Dim[] } {
  return { low: padding?.filter((_, at) => at % 2 === 0), high: padding?.filter((_, at) => at % 2 === 1) };
}

/** A comparator takes two elements of the first input, then two of the second, and so on. Every sort is stable. */
export function sortBy(
  context: Context,
  comparator: Region | string,
  inputs: readonly Tensor[],
  axis: number,
): Tensor[] {
  const compare = onScalars(context, comparator);
  return sort(
    ofOneShape(inputs),
    axis,
    (first, second) => compare(...first.map((element, at) => [element, second[at]]))[0],
  );
}

export const reductions: readonly Lowering[] = [
  lower(stablehlo.reduce, ({ inputs, init_values, dimensions }, context) =>
    reduce(
      promoted(context, ofOneShape(inputs)),
      promoted(context, init_values),
      dimensions,
      onScalars(context, context.op.regions[0]),
    ),
  ),
  lower(stablehlo.reduceWindow, ({ inputs, init_values, ...fields }, context) => {
    const window = {
      sizes: fields.window_dimensions,
      strides: fields.window_strides,
      inputDilations: fields.base_dilations,
      windowDilations: fields.window_dilations,
      ...edges(fields.padding?.flat()),
    };
    const combine = onScalars(context, context.op.regions[0]);
    return reduceWindow(promoted(context, ofOneShape(inputs)), promoted(context, init_values), window, combine);
  }),
  lower(
    stablehlo.selectAndScatter,
    ({ operand, source, init_value, window_dimensions, window_strides, padding }, context) => {
      const window = {
        sizes: window_dimensions ?? operand.shape.map(() => 1),
        strides: window_strides,
        ...edges(padding?.flat()),
      };
      const [select, combine] = context.op.regions.map(
        (region) => (a: Scalar, b: Scalar) => onScalars(context, region)([a, b])[0],
      );
      const [[updates], [initial]] = [promoted(context, [source]), promoted(context, [init_value])];
      return selectAndScatter(operand, updates, initial, window, select, combine);
    },
  ),
  lower(stablehlo.sort, ({ inputs, dimension }, context) =>
    sortBy(context, context.op.regions[0], inputs, dimension < 0 ? dimension + inputs[0].rank : dimension),
  ),
  ...[chlo.topK, mhlo.topK].map((op) =>
    lower(op, ({ operand, k, largest }) => {
      if (largest) return topK(operand, k);
      const [values, indices] = ranked(operand, -1, false, k);
      return [values, indices.convert(i32)];
    }),
  ),
];
