// Activation functions.
import { dims } from '@weft/ir-core';
import type { Aten, AtenOperand, AtenTensor } from '../aten-tensor.ts';
import { composite, type Definition } from '../lowering.ts';

const SELU = { alpha: 1.6732632423543772, scale: 1.0507009873554805 };
const GELU_TANH = { linear: Math.sqrt(2 / Math.PI), cubic: 0.044715 * Math.sqrt(2 / Math.PI) };

/** Computes in f32 at least, and rounds once. */
function rounded(x: AtenTensor, formula: (x: AtenTensor) => AtenTensor): AtenTensor {
  return formula(x.widened()).to(x.type);
}

/** Twice the normal distribution function, less one. */
function geluGate(torch: Aten, x: AtenTensor, approximation: string): AtenTensor {
  if (approximation === 'none') return x.mul(Math.SQRT1_2).op('erf');
  if (approximation !== 'tanh') torch.invalid(`GELU's approximation must be none or tanh, not '${approximation}'`);
  return x.mul(x.mul(x).mul(GELU_TANH.cubic).add(GELU_TANH.linear)).op('tanh');
}

const leaky = (x: AtenTensor, slope: AtenOperand): AtenTensor => x.with('gt', 0).where(x, x.mul(slope));
const hardGate = (x: AtenTensor): AtenTensor => x.add(3).op('clamp', 0, 6);

function logSigmoid(x: AtenTensor): AtenTensor {
  return x.op('clamp', undefined, 0).sub(x.op('abs').op('neg').op('exp').op('log1p'));
}

// prettier-ignore
export const activations: readonly Definition[] = [
  composite('gelu(Tensor, str="none")', ([x, approximation], torch) =>
    rounded(x, (x) => x.mul(0.5).mul(geluGate(torch, x, approximation).add(1))),
  ),
  composite('silu(Tensor)', ([x]) => rounded(x, (x) => x.div(x.op('neg').op('exp').add(1)))),
  composite('mish(Tensor)', ([x]) => rounded(x, (x) => x.mul(x.op('exp').op('log1p').op('tanh')))),
  composite('hardtanh(Tensor, Scalar=-1, Scalar=1)', ([x, least, greatest]) => x.op('clamp', least, greatest).to(x.type)),
  composite('relu6(Tensor)', ([x]) => x.op('clamp', 0, 6)),
  composite('hardsigmoid(Tensor)', ([x]) => rounded(x, (x) => hardGate(x).div(6))),
  composite('hardswish(Tensor)', ([x]) => rounded(x, (x) => x.mul(hardGate(x)).div(6))),
  composite('leaky_relu(Tensor, Scalar=0.01)', ([x, slope]) => leaky(x, slope)),
  composite('_prelu_kernel(Tensor, Tensor)', ([x, slopes]) => leaky(x, slopes)),
  composite('prelu(Tensor, Tensor)', ([x, slopes]) =>
    leaky(x, slopes.view(x.shape.map((_, axis) => (axis === 1 ? dims.product(slopes.shape) : 1)))),
  ),
  composite('rrelu(Tensor, Scalar=0.125, Scalar=0.3333333333333333, bool=false, _)', ([x, lower, upper, isTraining], torch) => {
    if (isTraining) torch.unsupported('rrelu draws random numbers when training; export the model in eval mode');
    return rounded(x, (x) => leaky(x, torch.op('scalar_tensor', lower, x.type).add(upper).div(2)));
  }),
  composite(
    'rrelu_with_noise|rrelu_with_noise_functional(Tensor, Tensor, Scalar=0.125, Scalar=0.3333333333333333, bool=false, _)',
    ([x, noise, lower, upper, isTraining], torch) => {
      const result = x.op('rrelu', lower, upper, isTraining);
      return torch.name.endsWith('functional') ? [result, noise] : result;
    },
  ),
  composite('elu(Tensor, Scalar=1, Scalar=1, Scalar=1)', ([x, alpha, scale, inputScale]) =>
    rounded(x, (x) => x.with('gt', 0).where(x, x.mul(inputScale).op('expm1').mul(alpha)).mul(scale)),
  ),
  composite('selu(Tensor)', ([x]) => x.op('elu', SELU.alpha, SELU.scale)),
  composite('celu(Tensor, Scalar=1)', ([x, alpha]) =>
    rounded(x, (x) => x.with('gt', 0).where(x, x.div(alpha).op('expm1').mul(alpha))),
  ),
  composite('softplus(Tensor, Scalar=1, Scalar=20)', ([x, beta, threshold]) =>
    rounded(x, (x) => {
      const scaled = x.mul(beta);
      return scaled.with('gt', threshold).where(x, scaled.op('exp').op('log1p').div(beta));
    }),
  ),
  composite('threshold(Tensor, Scalar, Scalar)', ([x, threshold, value]) => x.with('le', threshold).where(value, x).to(x.type)),
  composite('hardshrink(Tensor, Scalar=0.5)', ([x, limit]) => x.op('abs').with('le', limit).where(0, x)),
  composite('softshrink(Tensor, Scalar=0.5)', ([x, limit]) =>
    rounded(x, (x) => x.op('abs').with('le', limit).where(0, x.sub(x.op('sign').mul(limit)))),
  ),
  composite('log_sigmoid(Tensor)', ([x]) => rounded(x, logSigmoid)),
  composite('log_sigmoid_forward(Tensor)', ([x]) => [rounded(x, logSigmoid), x.op('abs').op('neg').op('exp')]),
  composite('glu(Tensor, int=-1)', ([x, dim], torch) => {
    const size = x.shape.at(x.axis(dim)) ?? 1;
    if (dims.mod(size, 2) === 1) torch.invalid('glu needs an even size to halve');
    const half = dims.floorDiv(size, 2);
    return rounded(x, (x) => x.op('slice.Tensor', dim, 0, half).mul(x.op('slice.Tensor', dim, half, size).op('sigmoid')));
  }),

  composite('threshold_backward(Tensor, Tensor, Scalar)', ([dy, x, threshold]) => x.with('le', threshold).where(0, dy)),
  composite('hardtanh_backward(Tensor, Tensor, Scalar, Scalar)', ([dy, x, least, greatest]) =>
    x.with('le', least).op('logical_or', x.with('ge', greatest)).where(0, dy),
  ),
  composite('leaky_relu_backward(Tensor, Tensor, Scalar, _)', ([dy, x, slope]) => x.with('gt', 0).where(dy, dy.mul(slope))),
  composite('tanh_backward(Tensor, Tensor)', ([dy, y]) => rounded(y, (y) => dy.mul(y.mul(y).op('neg').add(1).conjugate()))),
  composite('sigmoid_backward(Tensor, Tensor)', ([dy, y]) => rounded(y, (y) => dy.mul(y.mul(y.op('neg').add(1)).conjugate()))),
  composite('silu_backward(Tensor, Tensor)', ([dy, x]) =>
    rounded(x, (x) => {
      const gate = x.op('sigmoid');
      return dy.mul(gate.mul(x.mul(gate.op('neg').add(1)).add(1)));
    }),
  ),
  composite('gelu_backward(Tensor, Tensor, str="none")', ([dy, x, approximation], torch) =>
    rounded(x, (x) => {
      const [gate, square] = [geluGate(torch, x, approximation), x.mul(x)];
      const slope =
        approximation === 'none'
          ? square.mul(-0.5).op('exp').mul(GELU_TANH.linear)
          : gate.mul(gate).op('neg').add(1).mul(square.mul(3 * GELU_TANH.cubic).add(GELU_TANH.linear));
      return dy.mul(gate.add(1).add(x.mul(slope)).mul(0.5));
    }),
  ),
];
