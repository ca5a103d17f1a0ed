// Batch normalisation, by the specification's formulas.
import { stablehlo } from '@weft/dialect-stablehlo';
import { dims, f32, i64 } from '@weft/ir-core';
import { broadcast, conform, reduce, type Tensor } from '@weft/tensor-builder';
import { lower, type Lowering } from '../lowering.ts';

/** Moves between tensors of an operand's shape and tensors with one element for each feature. */
class Features {
  constructor(
    private readonly operand: Tensor,
    private readonly axis: number,
  ) {}

  spread(values: Tensor): Tensor {
    const { shape } = this.operand;
    return broadcast(conform(values, [shape[this.axis]]), shape, [this.axis]);
  }

  sum(values: Tensor): Tensor {
    const axes = [...values.shape.keys()].filter((axis) => axis !== this.axis);
    return reduce([values], [0], axes, ([total], [element]) => [total.add(element)])[0];
  }

  /** A half-precision type could hold neither the sum nor the count. */
  mean(values: Tensor): Tensor {
    const type = values.type.kind === 'float' && values.type.width < 32 ? f32 : values.type;
    const count = values.builder.full([], dims.product(values.shape.with(this.axis, 1)), i64);
    return this.sum(values.convert(type)).div(count.convert(type)).convert(values.type);
  }

  centre(mean: Tensor): Tensor {
    return this.operand.sub(this.spread(mean));
  }
}

function inverseDeviation(variance: Tensor, epsilon: number): Tensor {
  return variance.map((x) => x.add(epsilon).rsqrt());
}

export const batchNorm: readonly Lowering[] = [
  lower(stablehlo.batchNormInference, ({ operand, scale, offset, mean, variance, epsilon, feature_index }) => {
    const features = new Features(operand, feature_index);
    const gain = scale.mul(inverseDeviation(variance, epsilon));
    return features.centre(mean).mul(features.spread(gain)).add(features.spread(offset));
  }),
  lower(stablehlo.batchNormTraining, ({ operand, scale, offset, epsilon, feature_index }) => {
    const features = new Features(operand, feature_index);
    const mean = features.mean(operand);
    const centred = features.centre(mean);
    const variance = features.mean(centred.mul(centred));
    const gain = scale.mul(inverseDeviation(variance, epsilon));
    return [centred.mul(features.spread(gain)).add(features.spread(offset)), mean, variance];
  }),
  lower(
    stablehlo.batchNormGrad,
    ({ operand, scale, mean, variance, grad_output: gradient, epsilon, feature_index }) => {
      const features = new Features(operand, feature_index);
      const inverse = inverseDeviation(variance, epsilon);
      const normalised = features.centre(mean).mul(features.spread(inverse));
      const weighted = conform(gradient, operand.shape).mul(normalised);
      const residual = gradient
        .sub(features.spread(features.mean(gradient)))
        .sub(normalised.mul(features.spread(features.mean(weighted))));
      return [residual.mul(features.spread(scale.mul(inverse))), features.sum(weighted), features.sum(gradient)];
    },
  ),
];
