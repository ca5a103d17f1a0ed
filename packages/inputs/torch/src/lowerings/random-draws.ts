// The ops that draw random numbers. They have PyTorch's distributions, but not its generator.
import { f32, f64, i64, type Dim } from '@weft/ir-core';
import { commonShape, map, Tensor, type ElementType, type Shape, type TensorBuilder } from '@weft/tensor-builder';
import { drawCategories, drawIntegers, drawNormal, drawUniform, epsilonOf, ranked } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { asTensor, type Operand } from '../promotion.ts';
import { TorchNumber } from '../values.ts';

/** Shares from 0 up to 1, at least as fine as `x`. */
function sharesLike({ builder, shape, type }: Tensor): Tensor {
  return drawUniform(builder, shape, type === f64 ? f64 : f32);
}

function bernoulli(x: Tensor, chance: Operand): Tensor {
  return map([sharesLike(x), asTensor(chance)], (share, limit) => share.lt(limit.convert(share.type)).convert(x.type));
}

function normal(builder: TensorBuilder, shape: Shape, type: ElementType, mean: Operand, deviation: Operand): Tensor {
  const [shift, scale] = [mean, deviation].map((operand) => asTensor(operand).convert(type));
  return drawNormal(builder, shape, type).mul(scale).add(shift);
}

function integers(
  builder: TensorBuilder,
  shape: Shape,
  type: ElementType,
  high: TorchNumber,
  low = TorchNumber.int(builder, 0),
): Tensor {
  return drawIntegers(builder, shape, low.to(i64), high.to(i64)).convert(type);
}

/** Those that win a race in which each runs for an exponential time, at the rate of its weight. */
function withoutReplacement(weights: Tensor, count: Dim): Tensor {
  const speeds = map([sharesLike(weights), weights], (share, weight) =>
    weight.convert(share.type).div(
      share
        .max(2 ** -60)
        .log()
        .neg(),
    ),
  );
  return ranked(speeds, weights.rank - 1, true, count)[1];
}

export const randomDraws: readonly Definition[] = [
  ...(
    [
      ['rand', drawUniform],
      ['randn', drawNormal],
    ] as const
  ).flatMap(([name, draw]) => [
    aten(`${name}(SymInt[], ScalarType?, _, _, _)`, ([shape, type = f32], { builder }) => draw(builder, shape, type)),
    aten(`${name}.generator(SymInt[], _, ScalarType?, _, _, _)`, ([shape, , type = f32], { builder }) =>
      draw(builder, shape, type),
    ),
    aten(`${name}_like(Tensor, ScalarType?, _, _, _, _)`, ([x, type = x.type]) => draw(x.builder, x.shape, type)),
  ]),
  aten('uniform(Tensor, Scalar=0, Scalar=1, _)', ([x, from, to]) => {
    const [low, high] = [from, to].map((bound) => bound.to(x.type));
    return drawUniform(x.builder, x.shape, x.type).mul(high.sub(low)).add(low);
  }),
  aten('normal|normal_functional(Tensor, Scalar=0, Scalar=1, _)', ([x, mean, deviation]) =>
    normal(x.builder, x.shape, x.type, mean, deviation),
  ),
  aten(
    'normal.Tensor_Tensor|normal.Tensor_float|normal.float_Tensor(Operand, Operand=1, _)',
    ([mean, deviation], { builder }) => {
      const { type } = mean instanceof Tensor ? mean : asTensor(deviation);
      return normal(
        builder,
        commonShape(builder, [asTensor(mean).shape, asTensor(deviation).shape]),
        type,
        mean,
        deviation,
      );
    },
  ),
  aten(
    'normal.float_float(Scalar, Scalar, SymInt[], _, ScalarType?, _, _, _)',
    ([mean, deviation, shape, , type = f32], { builder }) => normal(builder, shape, type, mean, deviation),
  ),
  // Samplers divide probabilities by these, so a 0 would let any token win. The least share is taken at the middle of its step.
  aten('exponential(Tensor, float=1, _)', ([x, rate]) =>
    sharesLike(x).map((share) =>
      share
        .max(epsilonOf(share) / 4)
        .neg()
        .log1p()
        .div(-rate)
        .convert(x.type),
    ),
  ),

  aten('bernoulli(Tensor, _)', ([x]) => bernoulli(x, x)),
  aten('bernoulli.p|bernoulli.float|bernoulli.Tensor(Tensor, Operand=0.5, _)', ([x, chance]) => bernoulli(x, chance)),
  aten('randint(Scalar, SymInt[], ScalarType=4, _, _, _)', ([high, shape, type], { builder }) =>
    integers(builder, shape, type, high),
  ),
  aten('randint.low(Scalar, Scalar, SymInt[], ScalarType=4, _, _, _)', ([low, high, shape, type], { builder }) =>
    integers(builder, shape, type, high, low),
  ),
  aten('randint_like(Tensor, Scalar, ScalarType?, _, _, _, _)', ([x, high, type = x.type]) =>
    integers(x.builder, x.shape, type, high),
  ),
  aten('randint_like.low_dtype(Tensor, Scalar, Scalar, ScalarType?, _, _, _, _)', ([x, low, high, type = x.type]) =>
    integers(x.builder, x.shape, type, high, low),
  ),
  aten('randperm(SymInt, ScalarType=4, _, _, _)', ([count, type], { builder }) =>
    ranked(drawUniform(builder, [count], f64), 0, false)[1].convert(type),
  ),
  aten('multinomial(Tensor, SymInt, bool=false, _)', ([weights, count, replaces], { builder }) => {
    if (weights.rank < 1 || weights.rank > 2) builder.invalid(`multinomial needs a vector or a matrix, not ${weights}`);
    return replaces
      ? drawCategories(
          weights.map((weight) => weight.log()),
          count,
        )
      : withoutReplacement(weights, count);
  }),
];
