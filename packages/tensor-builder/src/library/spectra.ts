// Fourier transforms along any axis and of any length, even one that is known only at run time.
import { complexType, dims, f64, i64, type Dim } from '@weft/ir-core';
import { countedLoop } from '../control-flow.ts';
import { realTypeOf, workingTypeOf } from '../element-types.ts';
import { generate } from '../ops/elementwise.ts';
import { fft, mirrored, type FourierKind } from '../ops/fourier.ts';
import { conjugate } from '../ops/linear-algebra.ts';
import { pad } from '../ops/padding.ts';
import { sliceAxis } from '../ops/slicing.ts';
import { Scalar } from '../scalar/scalar.ts';
import { range } from '../shapes.ts';
import type { SizeSource } from '../size-facts.ts';
import type { Tensor } from '../tensor.ts';
import { reduceSum } from './reductions.ts';

/** The most passes that a transform can take, since its padded length must be a size. */
const MAX_PASSES = 30;

/** The number of frequencies that determine the spectrum of a real signal. */
export function halfSpectrum(length: Dim): Dim {
  return dims.add(dims.floorDiv(length, 2), 1);
}

/**
 * Transforms one axis, after cutting it or padding it with zeros to suit a signal of `length` points. The inverses divide
 * by that. Narrow floats give results in f32.
 */
export function fourier(x: Tensor, axis: number, kind: FourierKind, length: Dim): Tensor {
  const { builder, rank } = x;
  builder.requireAtMost(1, length, (show) => `a Fourier transform needs at least one point, but has ${show(length)}`);
  const real = workingTypeOf(realTypeOf(x.type));
  if (real.kind !== 'float' || (kind === 'RFFT' && x.type.kind === 'complex'))
    builder.invalid(`${kind} is not defined for elements of type ${x.type.text}`);
  const order = [...range(rank).toSpliced(axis, 1), axis];
  const moved = resized(x, axis, kind === 'IRFFT' ? halfSpectrum(length) : length).transpose(order);
  const input = moved.convert(kind === 'RFFT' ? real : complexType(real));
  const result = typeof length === 'number' ? fft(input, [length], kind) : ofAnyLength(input, length, kind);
  return result.transpose(order.map((_, at) => order.indexOf(at)));
}

function resized(x: Tensor, axis: number, size: Dim): Tensor {
  if (x.builder.isAtMost(size, x.shape[axis])) return sliceAxis(x, axis, 0, size);
  const none = x.shape.map((): Dim => 0);
  const missing = dims.max(dims.sub(size, x.shape[axis]), 0);
  return sliceAxis(pad(x, 0, { low: none, high: none.with(axis, missing) }), axis, 0, size);
}

/** In f64, since three transforms and three chirps would multiply the rounding error of a direct one. */
function ofAnyLength(x: Tensor, length: Dim, kind: FourierKind): Tensor {
  const real = realTypeOf(x.type);
  const wide = (kind === 'IRFFT' ? mirrored(x, length) : x).convert(complexType(f64));
  if (kind === 'FFT' || kind === 'RFFT')
    return aboutMean(wide, length, kind === 'FFT' ? length : halfSpectrum(length)).convert(complexType(real));
  const signal = conjugate(aboutMean(conjugate(wide), length, length)).mapParts((part) =>
    part.div(x.builder.full([], length, f64)),
  );
  return signal.convert(kind === 'IFFT' ? x.type : real);
}

/**
 * The error of every frequency grows with the whole signal, and an offset often outweighs the rest of that. It affects only the
 * first frequency, so it goes around the transform. This matters where a target has to compute in f32.
 */
function aboutMean(x: Tensor, length: Dim, kept: Dim): Tensor {
  const { builder, rank } = x;
  const sums = reduceSum(x, [rank - 1]);
  const centred = generate(builder, x.shape, (position) => {
    const { real, imag } = sums.at(position.slice(0, -1));
    return x.at(position).sub(Scalar.complex(real.div(length), imag.div(length)));
  });
  const spectrum = byChirps(centred, length, kept);
  return generate(builder, spectrum.shape, (position) =>
    position[rank - 1].eq(0).select(sums.at(position.slice(0, -1)), spectrum.at(position)),
  );
}

/** e^(-2πi `steps` / `order`). */
function turn(steps: Scalar, order: Scalar): Scalar {
  const angle = steps
    .convert(f64)
    .div(order.convert(f64))
    .mul(-2 * Math.PI);
  return Scalar.complex(angle.cos(), angle.sin());
}

/** Bluestein's method along the last axis: the first `kept` frequencies, from a convolution whose length is a power of 2. */
function byChirps(x: Tensor, length: Dim, kept: Dim): Tensor {
  const { builder, rank } = x;
  // As symbols, these long formulas are computed once, by the host.
  const named = (dim: Dim, min: number, max: number): Dim =>
    dims.symbol({ value: builder.host.index(dim), isSize: true } satisfies SizeSource, { min, max });
  const isNeeded = range(MAX_PASSES).map((bit) => dims.less(2 ** bit, dims.mul(length, 2)));
  const passes = named(dims.sum(isNeeded), 0, MAX_PASSES);
  const padded = named(
    dims.weightedSum(
      isNeeded,
      range(MAX_PASSES).map((bit) => 2 ** bit),
      1,
    ),
    1,
    2 ** MAX_PASSES,
  );
  const roots = generate(builder, [padded], ([j]) => turn(j, j.like(padded)));
  const chirp = generate(builder, [length], ([j]) => {
    const order = j.like(length).convert(i64).mul(2);
    return turn(j.convert(i64).square().rem(order), order);
  });
  const signal = generate(builder, x.shape.with(-1, padded), (position) =>
    position[rank - 1].lt(length).select(x.at(position).mul(chirp.at(position.slice(-1))), 0),
  );
  // Only the distances below `length` reach the frequencies that are kept, so the clamped ones between don't matter.
  const filter = generate(builder, [padded], ([j]) => chirp.at([j.min(j.like(padded).sub(j))]).conjugate());
  const product = byHalves(signal, roots, passes).mul(byHalves(filter, roots, passes));
  const convolved = byHalves(conjugate(product), roots, passes);
  return generate(builder, x.shape.with(-1, kept), (position) => {
    const { real, imag } = convolved
      .at(position)
      .conjugate()
      .mul(chirp.at(position.slice(-1)));
    return Scalar.complex(real.div(padded), imag.div(padded));
  });
}

/** Stockham's transform of 2^`passes` points, in which each pass merges pairs of spectra into ones twice as long. */
function byHalves(x: Tensor, roots: Tensor, passes: Dim): Tensor {
  const { builder, shape, rank } = x;
  const [spectrum] = countedLoop(builder, { upper: passes }, [x], (pass, [partial]) => [
    generate(builder, shape, (position) => {
      const at = position[rank - 1];
      const span = at.like(1).shiftLeft(pass);
      const frequency = at.and(span.mul(2).sub(1));
      const even = at
        .sub(frequency)
        .shiftRightLogical(1)
        .add(at.and(span.sub(1)));
      const odd = even.add(at.like(shape[rank - 1]).shiftRightLogical(1));
      const root = roots.at([frequency.shiftLeft(dims.sub(dims.sub(passes, 1), pass))]);
      return partial.at(position.with(-1, even)).add(partial.at(position.with(-1, odd)).mul(root));
    }),
  ]);
  return spectrum;
}
