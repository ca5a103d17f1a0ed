// Discrete Fourier transforms, as contractions with small constant matrices. A long transform is split into shorter ones
// as Cooley and Tukey do, and one of long prime length becomes a convolution as Bluestein does.
import { complexType, DenseElements, dims, i64, tensorType, type Dim, type ScalarType } from '@weft/ir-core';
import { realTypeOf } from '../element-types.ts';
import { Scalar } from '../scalar/scalar.ts';
import { positionsOf, range } from '../shapes.ts';
import { Tensor } from '../tensor.ts';
import { contract } from './contraction.ts';
import { generate, map } from './elementwise.ts';
import { broadcast, conform, transpose } from './layout.ts';
import { pad } from './padding.ts';
import { sliceAxis } from './slicing.ts';

/** Complex to complex, its inverse, real to the non-redundant half of the spectrum, and its inverse. */
export type FourierKind = 'FFT' | 'IFFT' | 'RFFT' | 'IRFFT';

/** The sign of the exponent. */
type Direction = -1 | 1;

/** A split adds two passes over the data, which a matrix this small is cheaper than. */
const MAX_DIRECT_LENGTH = 64;
/** Bluestein's method takes two transforms of two to four times the length, so a prime must be long to repay it. */
const MAX_DIRECT_PRIME = 200;
/** More twiddle factors than this are computed rather than stored. */
const MAX_TABLE_SIZE = 4096;

/** Transforms the last axes, which have these lengths in the signal. The inverses divide by the number of points. */
export function fft(x: Tensor, lengths: readonly number[], kind: FourierKind): Tensor {
  const { builder, shape } = x;
  const count = lengths.length;
  if (count === 0 || count > x.rank || lengths.some((length) => length < 0)) {
    builder.invalid(`${x} has no transform of the lengths [${lengths.join(', ')}]`);
  }
  if (x.type.kind !== (kind === 'RFFT' ? 'float' : 'complex')) {
    builder.invalid(`${kind} needs ${kind === 'RFFT' ? 'real floats' : 'complex numbers'}, not ${x.type.text}`);
  }
  const real = realTypeOf(x.type);
  const [batch, last] = [shape.slice(0, -count), lengths[count - 1]];
  const half = last && Math.floor(last / 2) + 1;
  const [whole, halved] = [
    [...batch, ...lengths],
    [...batch, ...lengths.with(-1, half)],
  ];
  const input = conform(x, kind === 'IRFFT' ? halved : whole);
  if (whole.includes(0))
    return builder.full(kind === 'RFFT' ? halved : whole, 0, kind === 'IRFFT' ? real : complexType(real));

  // Each transform moves its axis to the end, so after one for each, the axes are in order again.
  const inTurn = (tensor: Tensor, turns: number, direction: Direction): Tensor =>
    range(turns).reduce((partial) => transformToEnd(partial, batch.length, direction), tensor);
  const scale = 1 / lengths.reduce((a, b) => a * b);
  switch (kind) {
    case 'FFT':
      return inTurn(input, count, -1);
    case 'IFFT':
      return inTurn(input, count, 1).mapParts((part) => part.mul(scale));
    case 'RFFT': {
      const spectrum = transformToEnd(input.convert(complexType(real)), x.rank - 1, -1, half);
      return moveToEnd(inTurn(spectrum, count - 1, -1), batch.length);
    }
    case 'IRFFT': {
      const spectrum = mirrored(moveToEnd(inTurn(input, count - 1, 1), batch.length), last);
      return transformToEnd(spectrum, x.rank - 1, 1).real.mul(scale);
    }
  }
}

function moveToEnd(x: Tensor, axis: number): Tensor {
  return transpose(x, [...range(x.rank).toSpliced(axis, 1), axis]);
}

/** The whole spectrum of a real signal, from its first half. */
export function mirrored(half: Tensor, length: Dim): Tensor {
  return generate(half.builder, half.shape.with(-1, length), (position) => {
    const frequency = position[half.rank - 1];
    const opposite = frequency.like(length).sub(frequency);
    const value = half.at(position.with(-1, frequency.min(opposite)));
    return frequency.le(opposite).select(value, value.conjugate());
  });
}

/** Transforms one axis, unscaled. The result has that axis last, cut to its first `kept` frequencies. */
function transformToEnd(x: Tensor, axis: number, direction: Direction, kept = x.shape[axis] as number): Tensor {
  const length = x.shape[axis] as number;
  if (length === 1) return moveToEnd(x, axis);
  let factor = Math.floor(Math.sqrt(length));
  while (length % factor !== 0) factor--;
  if (length <= (factor === 1 ? MAX_DIRECT_PRIME : MAX_DIRECT_LENGTH)) {
    const matrix = rootsOfUnity(x, [length, kept], length, ([time, frequency]) => direction * time * frequency);
    return contract(x, matrix, { lhsContracting: [axis], rhsContracting: [0] });
  }
  const spectrum = factor === 1 ? byConvolution(moveToEnd(x, axis), direction) : byFactors(x, axis, factor, direction);
  return sliceAxis(spectrum, x.rank - 1, 0, kept);
}

/** With time as (outer, inner), transforms the outer part, turns each result by its delay, and transforms the inner. */
function byFactors(x: Tensor, axis: number, inner: number, direction: Direction): Tensor {
  const length = x.shape[axis] as number;
  const outer = length / inner;
  const partial = transformToEnd(x.reshape(x.shape.toSpliced(axis, 1, outer, inner)), axis, direction);
  const turned = partial.mul(broadcast(twiddles(x, inner, outer, direction), partial.shape, [axis, x.rank]));
  return transformToEnd(turned, axis, direction)
    .transpose()
    .reshape([...x.shape.toSpliced(axis, 1), length]);
}

function twiddles(like: Tensor, rows: number, columns: number, direction: Direction): Tensor {
  const length = rows * columns;
  if (length <= MAX_TABLE_SIZE) return rootsOfUnity(like, [rows, columns], length, ([j, k]) => direction * j * k);
  return generate(like.builder, [rows, columns], ([j, k]) => computedRoot(like, j.mul(k), direction * length));
}

function chirpOf(like: Tensor, length: number, direction: Direction): Tensor {
  const order = 2 * length;
  if (length <= MAX_TABLE_SIZE) return rootsOfUnity(like, [length], order, ([j]) => direction * j * j);
  return generate(like.builder, [length], ([at]) => {
    const j = at.convert(i64);
    return computedRoot(like, j.mul(j).rem(order), direction * order);
  });
}

/** e^(2πi power / order), with the element type of `like`. */
function computedRoot(like: Tensor, power: Scalar, order: number): Scalar {
  const angle = power.convert(realTypeOf(like.type)).mul((2 * Math.PI) / order);
  return Scalar.complex(angle.cos(), angle.sin());
}

/** Along the last axis. Since 2jk = j² + k² - (k - j)², the transform is a convolution between two chirps. */
function byConvolution(x: Tensor, direction: Direction): Tensor {
  const axis = x.rank - 1;
  const length = x.shape[axis] as number;
  const padded = 2 ** Math.ceil(Math.log2(2 * length - 1));
  const chirp = chirpOf(x, length, direction);
  // Only the distances below `length` reach the frequencies that are kept, so the clamped ones between don't matter.
  const filter = generate(x.builder, [padded], ([j]) => chirp.at([j.min(j.like(padded).sub(j))]).conjugate());
  const zeros = x.shape.map(() => 0);
  const signal = pad(x.mul(chirp), 0, { low: zeros, high: zeros.with(axis, padded - length) });
  const product = transformToEnd(signal, axis, -1).mul(transformToEnd(filter, 0, -1));
  const convolved = transformToEnd(product, axis, 1, length);
  return map([convolved, chirp], (value, turn) => value.mul(turn)).mapParts((part) => part.mul(1 / padded));
}

/** A constant of e^(2πi power / order), with the element type of `like`. Quarter turns are exact. */
function rootsOfUnity(like: Tensor, shape: number[], order: number, power: (position: number[]) => number): Tensor {
  const type: ScalarType = realTypeOf(like.type);
  const quarters = positionsOf(shape).map((position) => (4 * (dims.mod(power(position), order) as number)) / order);
  const part = (wave: (angle: number) => number): Tensor => {
    const values = quarters.map((count) => {
      const value = wave((count * Math.PI) / 2);
      return Number.isInteger(count) ? Math.round(value) + 0 : value;
    });
    return like.builder.constant(DenseElements.of(tensorType(shape, type), values));
  };
  return Tensor.complex(part(Math.cos), part(Math.sin));
}
