// The fused norms, activations and products that onnxruntime's optimiser writes.
import { dims } from '@weft/ir-core';
import { conform, range, sliceAxis, stretch, workingTypeOf, type Tensor } from '@weft/tensor-builder';
import { matmul, widened } from '@weft/tensor-builder/library';
import { floatOr, integer } from '../attributes.ts';
import { elementTypeOf } from '../data-types.ts';
import { onnx, type Context, type Lowering } from '../lowering.ts';
import { like, swish } from './activations.ts';
import { groupNorm, rowAttributes, rowNorm } from './normalisation.ts';

const domain = 'com.microsoft';
export const EPSILON = 1e-12;

type Optional = Tensor | undefined;

/** In the working type, and in the shape of `x`. */
export function sumOf(x: Tensor, ...terms: readonly Optional[]): Tensor {
  return terms.reduce<Tensor>((sum, term) => (term ? sum.add(stretch(widened(term), x.shape)) : sum), widened(x));
}

const grouping = { groups: integer, activation: integer, channels_last: true, epsilon: 1e-5 };

function activatedGroupNorm(
  x: Tensor,
  parameters: Tensor[],
  op: { groups: number; activation: number; channels_last: boolean; epsilon: number },
  context: Context,
): Tensor {
  if (op.activation !== 0 && op.activation !== 1) context.builder.invalid(`there is no activation ${op.activation}`);
  const input = op.channels_last ? x.transpose([0, 3, 1, 2]) : x;
  const norm = groupNorm(context, input, parameters, op.groups, op.epsilon);
  const result = op.activation === 1 ? like(context, 'silu', norm) : norm;
  return op.channels_last ? result.transpose([0, 2, 3, 1]) : result;
}

/** Of a tensor whose first axis is the rows of its matrices. */
function batchFirst(x: Tensor): Tensor {
  return x.rank < 3 ? x : x.transpose([...range(x.rank - 1).slice(1), 0, x.rank - 1]);
}

const skipping = { domain, attributes: { epsilon: EPSILON } };

export const fusedLayers: readonly Lowering[] = [
  onnx('Gelu(X)', { domain }, ([x], _, context) => like(context, 'gelu', x, 'none')),
  onnx('BiasGelu(A, B)', { domain }, ([x, bias], _, context) =>
    like(context, 'gelu', sumOf(x, bias), 'none').convert(x.type),
  ),
  onnx('FastGelu(X, bias?)', { domain }, ([x, bias], _, context) =>
    like(context, 'gelu', sumOf(x, bias), 'tanh').convert(x.type),
  ),
  onnx('QuickGelu(X)', { domain, attributes: { alpha: 1.702 } }, ([x], { alpha }, context) => swish(context, x, alpha)),
  onnx('BiasAdd(X, bias, skip)', { domain }, ([x, bias, skip]) => sumOf(x, bias, skip).convert(x.type)),
  onnx('BiasSplitGelu(X, bias)', { domain }, ([x, bias], _, context) => {
    const half = dims.floorDiv(x.shape.at(2) ?? 0, 2);
    const terms = [conform(x, x.shape.with(-1, dims.mul(half, 2))), conform(bias, [dims.mul(half, 2)])];
    const [value, gate] = [0, half].map((from) =>
      sumOf(sliceAxis(terms[0], 2, from, half), sliceAxis(terms[1], 0, from, half)),
    );
    return value.mul(like(context, 'gelu', gate, 'none')).convert(x.type);
  }),

  // Exporters put this one in the default domain.
  ...['', domain].map((home) =>
    onnx(
      'SimplifiedLayerNormalization(X, scale)',
      { domain: home, attributes: rowAttributes },
      ([x, scale], op, context) => {
        const [result, inverse] = rowNorm(context, x, scale, undefined, { ...op, isSimplified: true });
        return [result.convert(scale.type), inverse.convert(elementTypeOf(op.stash_type))];
      },
    ),
  ),
  onnx(
    'SkipLayerNormalization(input, skip, gamma, beta?, bias?)',
    skipping,
    ([x, skip, scale, shift, bias], op, context) => {
      const sum = sumOf(x, skip, bias);
      const [result, mean, inverse] = rowNorm(context, sum, scale, shift, { ...op, axis: -1 });
      return [result.convert(x.type), mean, inverse, sum.convert(x.type)];
    },
  ),
  onnx(
    'SkipSimplifiedLayerNormalization(input, skip, gamma, bias?)',
    skipping,
    ([x, skip, scale, bias], op, context) => {
      const sum = sumOf(x, skip, bias);
      const [result, inverse] = rowNorm(context, sum, scale, undefined, { ...op, axis: -1, isSimplified: true });
      return [result.convert(x.type), stretch(inverse.like(0), inverse.shape), inverse, sum.convert(x.type)];
    },
  ),
  onnx('GroupNorm(X, gamma, beta)', { domain, attributes: grouping }, ([x, ...parameters], op, context) =>
    activatedGroupNorm(widened(x), parameters, op, context).convert(x.type),
  ),
  onnx(
    'SkipGroupNorm(X, gamma, beta, skip, bias?)',
    { domain, attributes: grouping },
    ([x, scale, shift, skip, bias], op, context) => {
      const channels = x.shape.at(op.channels_last ? 3 : 1) ?? 1;
      const pixel = op.channels_last ? [1, 1, channels] : [channels, 1, 1];
      const sum = sumOf(x, skip.rank === 2 ? skip.reshape([skip.shape[0], ...pixel]) : skip, bias?.reshape(pixel));
      return [activatedGroupNorm(sum, [scale, shift], op, context), sum].map((each) => each.convert(x.type));
    },
  ),

  onnx(
    'FusedMatMul(A, B)',
    { domain, attributes: { alpha: floatOr(1), transA: false, transB: false, transBatchA: false, transBatchB: false } },
    ([a, b], op) => {
      const [lhs, rhs] = [op.transBatchA ? batchFirst(a) : a, op.transBatchB ? batchFirst(b) : b];
      const type = workingTypeOf(a.type);
      return matmul(lhs, rhs, { transposeA: op.transA && a.rank > 1, transposeB: op.transB && b.rank > 1, type })
        .mul(op.alpha)
        .convert(a.type);
    },
  ),
];
