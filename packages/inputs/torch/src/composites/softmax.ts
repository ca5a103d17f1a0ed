// Softmax and its logarithm.
import type { ElementType } from '@weft/tensor-builder';
import type { AtenTensor } from '../aten-tensor.ts';
import { composite, type Definition } from '../lowering.ts';

type Formula = (x: AtenTensor, dim: number) => AtenTensor;

/** With its greatest element at zero, a row's powers can't overflow. */
const shifted: Formula = (x, dim) => x.sub(x.op('amax', [dim], true));

const softmax: Formula = (x, dim) => {
  const powers = shifted(x, dim).op('exp');
  return powers.mul(powers.sum([dim], true).op('reciprocal'));
};

/** The peak's power of 1 stays out of the sum, where it would swamp the rest and round a tiny result to zero. */
const logSoftmax: Formula = (x, dim) => {
  const logits = shifted(x, dim);
  const isPeak = logits.with('eq', 0);
  const ties = isPeak.to(x.type).sum([dim], true).sub(1);
  return logits.sub(isPeak.where(0, logits.op('exp')).sum([dim], true).add(ties).op('log1p'));
};

/** A row that is all -∞ gives zeros. */
const safeSoftmax: Formula = (x, dim) => {
  const peak = x.op('amax', [dim], true);
  const isMasked = peak.with('eq', -Infinity);
  const powers = x.sub(isMasked.where(0, peak)).op('exp');
  return powers.mul(isMasked.where(0, powers.sum([dim], true).op('reciprocal')));
};

function apply(formula: Formula, x: AtenTensor, dim: number, type: ElementType = x.type): AtenTensor {
  const axis = x.axis(dim);
  return x.shape.includes(0) ? x.to(type) : formula(x.to(type).widened(), axis).to(type);
}

export const softmaxes: readonly Definition[] = [
  composite('_softmax(Tensor, int, bool=false)', ([x, dim, widen]) => apply(softmax, widen ? x.widened() : x, dim)),
  composite('_log_softmax(Tensor, int, bool=false)', ([x, dim, widen]) =>
    apply(logSoftmax, widen ? x.widened() : x, dim),
  ),
  composite('softmax.int|special_softmax(Tensor, int, ScalarType?)', ([x, dim, type]) => apply(softmax, x, dim, type)),
  composite('log_softmax.int|special_log_softmax(Tensor, int, ScalarType?)', ([x, dim, type]) =>
    apply(logSoftmax, x, dim, type),
  ),
  composite('_safe_softmax(Tensor, int, ScalarType?)', ([x, dim, type]) => apply(safeSoftmax, x, dim, type)),
  composite('_softmax_backward_data(Tensor, Tensor, int, ScalarType)', ([gradient, output, dim, type]) => {
    const [dy, y] = [gradient.widened(), output.widened()];
    return y.mul(dy.sub(dy.mul(y).sum([dim], true))).to(type);
  }),
  composite('_log_softmax_backward_data(Tensor, Tensor, int, ScalarType)', ([gradient, output, dim, type]) => {
    const [dy, y] = [gradient.widened(), output.widened().op('exp')];
    return dy.sub(y.mul(dy.sum([dim], true))).to(type);
  }),
];
