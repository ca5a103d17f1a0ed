// Pooling, its inverse, and normalisation over a window of channels.
import { torch } from '@weft/dialect-torch';
import { dims, i64 } from '@weft/ir-core';
import {
  conform,
  generate,
  map,
  pad,
  range,
  readIntegers,
  workingTypeOf,
  type Scalar,
  type Tensor,
} from '@weft/tensor-builder';
import {
  adaptiveAveragePool,
  adaptiveMaxPool,
  averagePool,
  globalSum,
  maxPool,
  maxPoolIndices,
} from '@weft/tensor-builder/library';
import { spreadSizes, sumPool, unpool, type Pool } from '@weft/tensor-builder/library';
import { floatOr, integer, integers, type AttributeValues } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';
import { slidingAttributes, slidingOf } from '../sliding-windows.ts';

export const poolAttributes = { ...slidingAttributes, kernel_shape: integers, ceil_mode: false };

export function poolOf(x: Tensor, op: AttributeValues<typeof poolAttributes>): Pool {
  const ceilMode = op.ceil_mode && !op.auto_pad.startsWith('SAME');
  return { ...slidingOf(x, op.kernel_shape, op), sizes: op.kernel_shape, ceilMode };
}

/** A size of 1 for each spatial axis. */
export function point(x: Tensor): number[] {
  if (x.rank < 2) x.builder.invalid(`pooling needs an input with a batch and channels, not ${x}`);
  return x.shape.slice(2).map(() => 1);
}

/** Ordinals within one image as ordinals within all of `x`, perhaps with each image in column-major order. */
function flatIndices(x: Tensor, ordinals: Tensor, isColumnMajor: boolean): Tensor {
  const image = x.shape.slice(2);
  return generate(x.builder, ordinals.shape, (position) => {
    const ordinal = ordinals.at(position);
    const steps = image.map((size, at) =>
      ordinal
        .div(dims.product(image.slice(at + 1)))
        .rem(size)
        .mul(dims.product(image.slice(0, at))),
    );
    const first = position[0].mul(x.shape[1]).add(position[1]).convert(i64).mul(dims.product(image));
    return first.add(isColumnMajor ? steps.reduce((a, b) => a.add(b)) : ordinal);
  });
}

/** The usual exponents need no logarithm. */
function power(base: Scalar, exponent: number): Scalar {
  if (exponent === 1 || exponent === 2) return exponent === 1 ? base : base.square();
  if (exponent === 0.5) return base.sqrt();
  return exponent === 0.75 ? base.sqrt().mul(base.sqrt().sqrt()) : base.pow(exponent);
}

function norm(x: Tensor, p: number, sum: (powers: Tensor) => Tensor): Tensor {
  if (!(p > 0)) x.builder.invalid(`the norm's order ${p} must be positive`);
  const wide = x.convert(workingTypeOf(x.type));
  const sums = sum(wide.map((value) => power(value.abs(), p)));
  return sums.map((total) => power(total, 1 / p).convert(x.type));
}

export const pools: readonly Lowering[] = [
  onnx('MaxPool(X)', { attributes: { ...poolAttributes, storage_order: false } }, ([x], op, context) => {
    const pool = poolOf(x, op);
    return [
      maxPool(x, pool),
      context.isUsed(1) ? flatIndices(x, maxPoolIndices(x, pool), op.storage_order) : undefined,
    ];
  }),
  onnx('AveragePool(X)', { attributes: { ...poolAttributes, count_include_pad: false } }, ([x], op) =>
    averagePool(x, poolOf(x, op), op.count_include_pad ? 'padded' : 'image'),
  ),
  onnx('LpPool(X)', { attributes: { ...poolAttributes, p: 2 } }, ([x], op) =>
    norm(x, op.p, (powers) => sumPool(powers, poolOf(x, op))),
  ),
  onnx('GlobalAveragePool(X)', {}, ([x]) => adaptiveAveragePool(x, point(x))),
  onnx('GlobalMaxPool(X)', {}, ([x]) => adaptiveMaxPool(x, point(x))[0]),
  onnx('GlobalLpPool(X)', { attributes: { p: 2 } }, ([x], { p }) =>
    norm(x, p, (powers) => globalSum(powers, point(x).length)),
  ),

  onnx(
    'MaxUnpool(X, I, output_shape?)',
    { since: 9, attributes: { kernel_shape: integers, pads: [], strides: [] } },
    ([x, indices, stated], op, { builder, node }) => {
      const sliding = slidingOf(x, op.kernel_shape, { ...op, dilations: [] });
      const image = spreadSizes(x, op.kernel_shape, sliding).map((size, at) =>
        dims.sub(size, dims.add(sliding.low[at], sliding.high[at])),
      );
      const inferred = [...x.shape.slice(0, 2), ...image];
      const shape = stated ? readIntegers(conform(stated, [x.rank])) : inferred;
      // A MaxPool's indices count in its input, whose shape is the one stated.
      if (torch.operator.match(node.operands[1])?.name === 'onnx.MaxPool') return unpool(x, indices, shape, 'replace');
      // As in ONNX's tests, others count in the inferred shape, and a larger output only adds zeros at its ends.
      const inner = shape.map((size, axis) => dims.min(size, inferred[axis]));
      builder.requireSizes(inner);
      const high = shape.map((size, axis) => dims.sub(size, inner[axis]));
      return pad(unpool(x, indices, inner, 'replace'), 0, { low: shape.map(() => 0), high });
    },
  ),

  onnx(
    'LRN(X)',
    { attributes: { size: integer, alpha: 1e-4, beta: 0.75, bias: floatOr(1) } },
    ([x], { size, alpha, beta, bias }) => {
      const ones = [1, ...point(x)];
      const wide = x.convert(workingTypeOf(x.type));
      const [low, high] = [Math.floor, Math.ceil].map((round) =>
        range(ones.length).map((at) => (at === 0 ? round((size - 1) / 2) : 0)),
      );
      const sums = sumPool(wide.mul(wide), { sizes: ones.with(0, size), strides: ones, dilations: ones, low, high });
      return map([wide, conform(sums, x.shape)], (value, sum) =>
        value.div(power(sum.mul(alpha / size).add(bias), beta)).convert(x.type),
      );
    },
  ),
];
