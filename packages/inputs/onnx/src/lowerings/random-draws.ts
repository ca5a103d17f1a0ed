// The operators that draw random numbers. ONNX fixes only their distributions.
import { f64 } from '@weft/ir-core';
import { map, type ElementType, type Shape, type Tensor, type TensorBuilder } from '@weft/tensor-builder';
import { drawCategories, drawNormal, drawUniform } from '@weft/tensor-builder/library';
import { floatOr, integer, integers, optional, type AttributeValues } from '../attributes.ts';
import { elementTypeOf } from '../data-types.ts';
import { onnx, type Lowering } from '../lowering.ts';

const [FLOAT, INT32] = [1, 6];
const NORMAL = { mean: floatOr(0), scale: floatOr(1), seed: floatOr(0) };
const UNIFORM = { low: floatOr(0), high: floatOr(1), seed: floatOr(0) };
const dtype = optional(integer);

function normal(builder: TensorBuilder, shape: Shape, type: ElementType, op: AttributeValues<typeof NORMAL>): Tensor {
  return drawNormal(builder, shape, type, op.seed).mul(op.scale).add(op.mean);
}

function uniform(builder: TensorBuilder, shape: Shape, type: ElementType, op: AttributeValues<typeof UNIFORM>): Tensor {
  return drawUniform(builder, shape, type, op.seed)
    .mul(op.high - op.low)
    .add(op.low);
}

const typeLike = (x: Tensor, given: number | undefined): ElementType =>
  given === undefined ? x.type : elementTypeOf(given);

export const randomDraws: readonly Lowering[] = [
  onnx('RandomNormal()', { attributes: { ...NORMAL, dtype: FLOAT, shape: integers } }, (_, op, { builder }) =>
    normal(builder, op.shape, elementTypeOf(op.dtype), op),
  ),
  onnx('RandomUniform()', { attributes: { ...UNIFORM, dtype: FLOAT, shape: integers } }, (_, op, { builder }) =>
    uniform(builder, op.shape, elementTypeOf(op.dtype), op),
  ),
  onnx('RandomNormalLike(input)', { attributes: { ...NORMAL, dtype } }, ([x], op) =>
    normal(x.builder, x.shape, typeLike(x, op.dtype), op),
  ),
  onnx('RandomUniformLike(input)', { attributes: { ...UNIFORM, dtype } }, ([x], op) =>
    uniform(x.builder, x.shape, typeLike(x, op.dtype), op),
  ),
  onnx('Bernoulli(input)', { since: 15, attributes: { dtype, seed: floatOr(0) } }, ([x], op, { builder }) => {
    const shares = drawUniform(builder, x.shape, x.type === f64 ? f64 : elementTypeOf(FLOAT), op.seed);
    return map([shares, x], (share, chance) => share.lt(chance.convert(share.type)).convert(typeLike(x, op.dtype)));
  }),
  onnx(
    'Multinomial(input)',
    { since: 7, attributes: { dtype: INT32, sample_size: 1, seed: floatOr(0) } },
    ([x], op, { builder }) => {
      if (x.rank !== 2) builder.invalid(`Multinomial needs a matrix of logits, not ${x}`);
      return drawCategories(x, op.sample_size, op.seed).convert(elementTypeOf(op.dtype));
    },
  ),
];
