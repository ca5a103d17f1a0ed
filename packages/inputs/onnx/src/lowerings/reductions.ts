// Reductions, whose axes are an attribute in earlier opsets and an input in later ones, and their running forms.
import { f64, type Dim } from '@weft/ir-core';
import { isStatic, range, readIntegers, type Scalar, type Tensor } from '@weft/tensor-builder';
import {
  cumulative,
  reduceAtRunTime,
  reduceExtreme,
  reduceLogSumExp,
  reduceMax,
  reduceMean,
  reduceMin,
  reduceProduct,
  reduceSum,
  widened,
  type Reduction,
} from '@weft/tensor-builder/library';
import { onnx, type Lowering } from '../lowering.ts';

/** `reduce` must give the same whether it takes the axes together or one after another. */
interface Recipe {
  readonly reduce: Reduction;
  readonly before?: (x: Scalar) => Scalar;
  readonly after?: (x: Scalar) => Scalar;
  /** Whether integers must become floats first. */
  readonly isReal?: boolean;
}

const RECIPES: Readonly<Record<string, Recipe>> = {
  Sum: { reduce: reduceSum },
  Prod: { reduce: reduceProduct },
  Max: { reduce: reduceMax },
  Min: { reduce: reduceMin },
  Mean: { reduce: reduceMean, isReal: true },
  L1: { reduce: reduceSum, before: (x) => x.abs() },
  SumSquare: { reduce: reduceSum, before: (x) => x.square() },
  L2: { reduce: reduceSum, before: (x) => x.square(), after: (x) => x.sqrt(), isReal: true },
  LogSum: { reduce: reduceSum, after: (x) => x.log(), isReal: true },
  LogSumExp: { reduce: reduceLogSumExp, isReal: true },
};

function apply({ reduce, before, after, isReal }: Recipe, x: Tensor, axes: readonly Dim[], keep: boolean): Tensor {
  const wide = isReal && x.type.kind === 'integer' ? x.convert(f64) : widened(x);
  const terms = before ? wide.map(before) : wide;
  const reduced = isStatic(axes)
    ? reduce(terms, axes, keep)
    : reduceAtRunTime(terms, axes, keep, (view) => reduce(view, [1]));
  return (after ? reduced.map(after) : reduced).convert(x.type);
}

export const reductions: readonly Lowering[] = [
  ...Object.entries(RECIPES).flatMap(([name, recipe]) => [
    onnx(`Reduce${name}(data)`, { attributes: { axes: [], keepdims: true } }, ([x], { axes, keepdims }) =>
      apply(recipe, x, axes.length > 0 ? axes : range(x.rank), keepdims),
    ),
    onnx(
      `Reduce${name}(data, axes?)`,
      { since: name === 'Sum' ? 13 : 18, attributes: { keepdims: true, noop_with_empty_axes: false } },
      ([x, named], op) => {
        const axes = named ? readIntegers(named) : [];
        return apply(recipe, x, axes.length > 0 || op.noop_with_empty_axes ? axes : range(x.rank), op.keepdims);
      },
    ),
  ]),
  ...(
    [
      ['ArgMax', 'max'],
      ['ArgMin', 'min'],
    ] as const
  ).map(([type, which]) =>
    onnx(
      `${type}(data)`,
      { attributes: { axis: 0, keepdims: true, select_last_index: false } },
      ([x], op) => reduceExtreme(x, op.axis, { which, last: op.select_last_index, keep: op.keepdims })[1],
    ),
  ),
  ...(
    [
      ['CumSum', 11, 'sum'],
      ['CumProd', 26, 'product'],
    ] as const
  ).map(([type, since, operation]) =>
    onnx(`${type}(x, axis)`, { since, attributes: { exclusive: false, reverse: false } }, ([x, axis], op) =>
      cumulative(
        x.rank > 0 ? x : x.builder.invalid(`${type} needs a tensor with an axis`),
        readIntegers(axis.reshape([]))[0],
        { operation, ...op },
      ),
    ),
  ),
  onnx('LogCumSumExp(X)', { since: 29, attributes: { axis: 0 } }, ([x], { axis }) =>
    cumulative(x, axis, { operation: 'logSumExp' }),
  ),
];
