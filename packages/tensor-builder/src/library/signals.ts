// Windows, short-time transforms, and mel filters.
import { dims, f64, type Dim } from '@weft/ir-core';
import type { ElementType } from '../element-types.ts';
import { generate } from '../ops/elementwise.ts';
import { conform } from '../ops/layout.ts';
import type { Scalar } from '../scalar/scalar.ts';
import type { TensorBuilder } from '../tensor-builder.ts';
import type { Tensor } from '../tensor.ts';
import { reduceSum, widened } from './reductions.ts';
import { fourier, halfSpectrum } from './spectra.ts';

/** A window's height at a fraction, in f64, of its period. */
export type Profile = (phase: Scalar) => Scalar;

/** `a0 - a1 cos(2π phase) + a2 cos(4π phase)` and so on. */
export function cosineSum(constant: number, ...weights: number[]): Profile {
  return (phase) =>
    weights.reduce((sum, weight, at) => {
      const wave = phase.mul(2 * Math.PI * (at + 1)).cos();
      return sum.add(wave.mul(at % 2 === 0 ? -weight : weight));
    }, phase.like(constant));
}

/** The profile of the Hann window. */
export const HANN = cosineSum(0.5, 0.5);
/** The profile of the Blackman window. */
export const BLACKMAN = cosineSum(0.42, 0.5, 0.08);

/** A periodic window is a symmetric one of one more point, without its last. A symmetric one of one point is its peak. */
export function sampleWindow(
  builder: TensorBuilder,
  profile: Profile,
  size: Dim,
  isPeriodic: boolean,
  type: ElementType,
): Tensor {
  return generate(builder, [size], ([at]) => {
    const period = at.like(isPeriodic ? size : dims.sub(size, 1)).convert(f64);
    return profile(period.eq(0).select(0.5, at.convert(f64).div(period))).convert(type);
  });
}

export interface Framing {
  readonly length: Dim;
  /** The distance from one frame's start to the next. */
  readonly hop: Dim;
  /** It has the length of a frame. */
  readonly window?: Tensor;
  /** Whether the spectra lack their redundant halves. */
  readonly isOneSided: boolean;
}

/** The spectra of the frames of the last axis, which becomes two: frames, then frequencies. */
export function shortTimeFourier(signal: Tensor, { length, hop, window, isOneSided }: Framing): Tensor {
  const { builder, shape, rank } = signal;
  const size = shape[rank - 1];
  builder.requireAtMost(1, hop, (show) => `the step between frames must be positive, not ${show(hop)}`);
  builder.requireAtMost(length, size, (show) => `a signal of ${show(size)} samples has no frame of ${show(length)}`);
  const count = dims.add(dims.floorDiv(dims.sub(size, length), dims.max(hop, 1)), 1);
  const [samples, weights] = [widened(signal), window && widened(conform(window, [length]))];
  const type = weights?.type.kind === 'complex' ? weights.type : samples.type;
  const frames = generate(builder, [...shape.slice(0, -1), count, length], (position) => {
    const [frame, offset] = position.slice(-2);
    const sample = samples.at([...position.slice(0, -2), frame.mul(hop).add(offset)]).convert(type);
    return weights ? sample.mul(weights.at([offset]).convert(type)) : sample;
  });
  return fourier(frames, rank, isOneSided ? 'RFFT' : 'FFT', length);
}

/** Sums frames that start `hop` apart into one signal. Each sample gathers from the few frames that cover it. */
export function overlapAdd(frames: Tensor, hop: Dim): Tensor {
  const { builder, shape } = frames;
  const [count, length] = shape.slice(-2);
  const size = dims.add(dims.mul(dims.sub(count, 1), hop), length);
  const terms = generate(builder, [...shape.slice(0, -2), dims.ceilDiv(length, hop), size], (position) => {
    const [age, time] = position.slice(-2);
    const [frame, offset] = [time.div(hop).sub(age), time.rem(hop).add(age.mul(hop))];
    const isCovered = frame.ge(0).and(frame.lt(count)).and(offset.lt(length));
    return isCovered.select(frames.at([...position.slice(0, -2), frame, offset]), 0);
  });
  return reduceSum(terms, [-2]);
}

export interface MelScale {
  readonly filters: Dim;
  /** The length of the transform whose half spectrum is filtered. */
  readonly length: Dim;
  /** These have rank 0, and are in hertz. */
  readonly sampleRate: Tensor;
  readonly lowest: Tensor;
  readonly highest: Tensor;
}

/** A column for each triangular filter. Their corners are evenly spaced in pitch, and rounded down to whole frequencies. */
export function melFilters({ filters, length, sampleRate, lowest, highest }: MelScale, type: ElementType): Tensor {
  const { builder } = sampleRate;
  const knee = 700;
  const cornerCount = dims.add(filters, 2);
  const corners = generate(builder, [cornerCount], ([at]) => {
    const [low, high] = [lowest, highest].map((edge) => edge.at([]).convert(f64).div(knee).log1p());
    const hertz = at.convert(f64).mul(high.sub(low).div(cornerCount)).add(low).expm1().mul(knee);
    return hertz.mul(dims.add(length, 1)).div(sampleRate.at([]).convert(f64)).floor();
  });
  return generate(builder, [halfSpectrum(length), filters], ([row, filter]) => {
    const [left, peak, right] = [0, 1, 2].map((corner) => corners.at([filter.add(corner)]));
    const frequency = row.convert(f64);
    const foot = frequency.lt(peak).select(left, right);
    const isInside = frequency.gt(left).and(frequency.lt(right));
    return frequency
      .eq(peak)
      .select(1, isInside.select(frequency.sub(foot).div(peak.sub(foot)), 0))
      .convert(type);
  });
}
