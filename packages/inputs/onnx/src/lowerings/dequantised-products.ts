// A model in the QDQ form writes each quantised layer as a float one between DequantizeLinear and QuantizeLinear. Where the
// scales factor out of its sums, the codes are multiplied instead, as onnxruntime does.
import { denseValueOf } from '@weft/dialect-standard';
import { dims, f32, type Dim } from '@weft/ir-core';
import { normaliseAxis, type Tensor } from '@weft/tensor-builder';
import { alongAxis, isSingle, type ImageConvolution } from '@weft/tensor-builder/library';
import { encodingOf, type Encoded } from './quantisation.ts';
import { convolveCodes, multiplyCodes, toReal, unitOf } from './quantised-products.ts';

/** No sum of this many products of bytes, each less its zero point, overflows 32 bits. */
const MOST_DEPTH = Math.floor(2 ** 31 / 255 ** 2);

/** The input must have one scale, and the weights must be constant, with one or else one for each index of `features`. */
function operandsOf(x: Tensor, w: Tensor, features: number, depth: Dim): Encoded[] | undefined {
  const [input, weights] = [x, w].map(encodingOf);
  if (!input || !weights || x.type !== f32 || w.type !== f32 || !dims.isAtMost(depth, MOST_DEPTH)) return undefined;
  const isBytes = ({ codes: { type } }: Encoded): boolean => type.kind === 'integer' && type.width === 8;
  const isUniform = ({ scale, zeroPoint = scale }: Encoded): boolean => isSingle(scale) && isSingle(zeroPoint);
  const factorsOut = isUniform(weights) || normaliseAxis(w.builder, weights.axis, w.rank) === features;
  const isSuited = isBytes(input) && isBytes(weights) && isUniform(input) && factorsOut;
  return isSuited && denseValueOf(weights.codes.value) ? [input, weights] : undefined;
}

export function multiplyDequantised(a: Tensor, b: Tensor, transposeB = false): Tensor | undefined {
  const [features, depth] = transposeB ? [0, 1] : [1, 0];
  const [x, w] = (b.rank === 2 && a.rank > 1 && operandsOf(a, b, features, b.shape[depth])) || [];
  if (!x) return undefined;
  const sums = multiplyCodes(
    [x.codes, x.zeroPoint?.reshape([])],
    [transposeB ? w.codes.transpose() : w.codes, w.zeroPoint],
  );
  return toReal(sums, unitOf(x.scale.reshape([]), alongAxis(w.scale, 1, 0)));
}

/** Groups, and channels that don't fill words as in a stem, are quicker in floats. */
export function convolveDequantised(
  image: Tensor,
  filter: Tensor,
  bias: Tensor | undefined,
  geometry: ImageConvolution,
): Tensor | undefined {
  const isDense = geometry.groups === 1 && dims.mod(filter.shape[1], 4) === 0;
  const [x, w] = (isDense && operandsOf(image, filter, 0, dims.product(filter.shape.slice(1)))) || [];
  if (!x || (bias && (bias.rank !== 1 || bias.shape[0] !== filter.shape[0] || bias.type !== f32))) return undefined;
  const byFeature = (parameter: Tensor): Tensor => alongAxis(parameter, image.rank, 1);
  const sums = convolveCodes([x.codes, x.zeroPoint], [w.codes, w.zeroPoint], undefined, geometry);
  return toReal(sums, unitOf(x.scale.reshape([]), byFeature(w.scale)), bias && byFeature(bias));
}
