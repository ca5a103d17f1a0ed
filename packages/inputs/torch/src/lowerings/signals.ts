// Fourier transforms and windows.
import { dims, f32, f64, i32, type Dim } from '@weft/ir-core';
import { conform, generate, normaliseAxis, pad, range, realTypeOf, special, stretch } from '@weft/tensor-builder';
import type { ElementType, FourierKind, Tensor, TensorBuilder } from '@weft/tensor-builder';
import {
  asPairs,
  BLACKMAN,
  conjugate,
  cosineSum,
  fourier,
  halfSpectrum,
  HANN,
  overlapAdd,
} from '@weft/tensor-builder/library';
import { power, sampleWindow, shortTimeFourier, type Profile } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { floatTypeOf } from '../promotion.ts';

/** `x` over `count` to a power. */
function scaled(x: Tensor, count: Dim, exponent: number): Tensor {
  if (exponent === 0) return x;
  const type = realTypeOf(x.type);
  const factor = x.builder.full([], count, f64).map((n) => power(n, n.like(-exponent)).convert(type));
  return x.mapParts((part) => part.mul(factor));
}

/**
 * The last of `named` takes a transform of this kind, and the others complex ones in the same direction. A length of -1 is
 * the default. The unnormalised result is divided by the number of points to the power `exponent`.
 */
function transform(
  x: Tensor,
  kind: FourierKind,
  named: readonly number[],
  lengths: readonly Dim[],
  exponent: number,
): Tensor {
  const isInverse = kind === 'IFFT' || kind === 'IRFFT';
  const steps = named.map((dim, at) => {
    const axis = normaliseAxis(x.builder, dim, x.rank);
    const own: FourierKind = at === named.length - 1 ? kind : isInverse ? 'IFFT' : 'FFT';
    const natural = own === 'IRFFT' ? dims.mul(dims.sub(x.shape[axis], 1), 2) : x.shape[axis];
    return { axis, own, length: (lengths.at(at) ?? -1) === -1 ? natural : lengths[at] };
  });
  const result = (isInverse ? steps : steps.toReversed()).reduce(
    (partial, { axis, own, length }) => fourier(partial, axis, own, length),
    x.convert(floatTypeOf(x.type)),
  );
  return scaled(result, dims.product(steps.map(({ length }) => length)), exponent - Number(isInverse));
}

/** `fft_fft` and its like, in one, two and any number of dims. A Hermitian transform is a real one in the other direction. */
function family(name: string, kind: FourierKind): Definition[] {
  const compute = (x: Tensor, named: readonly number[], lengths: readonly Dim[] = [], norm = 'backward'): Tensor => {
    const share =
      { backward: 0, ortho: 0.5, forward: 1 }[norm] ?? x.builder.invalid(`there is no normalisation '${norm}'`);
    const exponent = name.startsWith('i') ? 1 - share : share;
    const result = transform(name === 'hfft' ? conjugate(x) : x, kind, named, lengths, exponent);
    return name === 'ihfft' ? conjugate(result) : result;
  };
  return [
    aten(`fft_${name}(Tensor, SymInt?, int=-1, str?)`, ([x, length, dim, norm]) =>
      compute(x, [dim], [length ?? -1], norm),
    ),
    aten(`fft_${name}2(Tensor, SymInt[]?, int[]=[-2,-1], str?)`, ([x, lengths, named, norm]) =>
      compute(x, named, lengths, norm),
    ),
    aten(`fft_${name}n(Tensor, SymInt[]?, int[]?, str?)`, ([x, lengths, named, norm]) =>
      compute(x, named ?? range(x.rank).slice(x.rank - (lengths?.length ?? x.rank)), lengths, norm),
    ),
  ];
}

/** The window, or else ones, in the middle of a frame. */
function frameWindow(x: Tensor, length: Dim, width: Dim = length, window?: Tensor): Tensor {
  const { builder } = x;
  builder.requireAtMost(width, length, (show) => `a window of ${show(width)} doesn't fit a frame of ${show(length)}`);
  const weights = window ? conform(window, [width]) : builder.full([width], 1, realTypeOf(x.type));
  const low = dims.floorDiv(dims.sub(length, width), 2);
  return pad(weights, 0, { low: [low], high: [dims.sub(dims.sub(length, width), low)] });
}

type Frames = [length: Dim, hop: Dim | undefined, width: Dim | undefined, window: Tensor | undefined];
type Flag = boolean | undefined;

function stft(x: Tensor, [length, hop, width, given]: Frames, ...flags: Flag[]): Tensor {
  const [isNormalised, isOneSided, isComplex, isAligned] = flags;
  if (isAligned) x.builder.unsupported('stft with align_to_window is not supported');
  const window = frameWindow(x, length, width, given);
  const isReal = x.type.kind !== 'complex' && window.type.kind !== 'complex';
  const spectra = shortTimeFourier(x, {
    length,
    hop: hop ?? dims.floorDiv(length, 4),
    window,
    isOneSided: isOneSided ?? isReal,
  });
  const result = scaled(spectra, length, isNormalised ? 0.5 : 0).transpose();
  return (isComplex ?? !isReal) ? result : asPairs(result);
}

function windowOf(
  builder: TensorBuilder,
  profile: Profile,
  size: Dim,
  isPeriodic: boolean,
  type: ElementType = f32,
): Tensor {
  // PyTorch's window of one point is 1, even if it is periodic.
  const height: Profile = (phase) => builder.scalar(size, i32).eq(1).select(1, profile(phase));
  return sampleWindow(builder, height, size, isPeriodic, type);
}

const PROFILES: Readonly<Record<string, Profile>> = {
  hann: HANN,
  hamming: cosineSum(0.54, 0.46),
  blackman: BLACKMAN,
  kaiser: kaiser(12),
  bartlett: (phase) => phase.min(phase.like(1).sub(phase)).mul(2),
};

function kaiser(beta: number): Profile {
  return (phase) => {
    const radius = phase
      .mul(phase.like(1).sub(phase))
      .sqrt()
      .mul(2 * Math.abs(beta));
    const ratio = special.besselI0e(radius).div(special.besselI0e(phase.like(beta)));
    return ratio.mul(radius.sub(Math.abs(beta)).exp());
  };
}

export const signals: readonly Definition[] = [
  aten('_fft_r2c(Tensor, int[], int, bool)', ([x, named, norm, isOneSided]) =>
    transform(x, isOneSided ? 'RFFT' : 'FFT', named, [], norm / 2),
  ),
  aten('_fft_c2c(Tensor, int[], int, bool)', ([x, named, norm, isForward]) =>
    transform(x, isForward ? 'FFT' : 'IFFT', named, [], norm / 2),
  ),
  aten('_fft_c2r(Tensor, int[], int, SymInt)', ([x, named, norm, length]) =>
    transform(
      x,
      'IRFFT',
      named,
      named.map((_, at) => (at === named.length - 1 ? length : -1)),
      norm / 2,
    ),
  ),
  ...Object.entries({
    fft: 'FFT',
    ifft: 'IFFT',
    rfft: 'RFFT',
    irfft: 'IRFFT',
    hfft: 'IRFFT',
    ihfft: 'RFFT',
  } as const).flatMap(([name, kind]) => family(name, kind)),
  aten(
    'fft_fftfreq|fft_rfftfreq(SymInt, float=1, ScalarType?, _, _, _)',
    ([count, spacing, type], { builder, name }) => {
      const isHalf = name.includes('rfft');
      return generate(builder, [isHalf ? halfSpectrum(count) : count], ([at]) => {
        const cycles = isHalf ? at : at.lt(dims.ceilDiv(count, 2)).select(at, at.sub(count));
        return cycles
          .convert(f64)
          .div(count)
          .div(spacing)
          .convert(type ?? f32);
      });
    },
  ),

  aten(
    'stft(Tensor, SymInt, SymInt?, SymInt?, Tensor?, bool=false, bool?, bool?, bool?)',
    ([x, length, hop, width, window, ...flags]) => stft(x, [length, hop, width, window], ...flags),
  ),
  aten(
    'stft.center(Tensor, SymInt, SymInt?, SymInt?, Tensor?, bool=true, str="reflect", bool=false, bool?, bool?, bool?)',
    ([x, length, hop, width, window, isCentred, mode, ...flags], context) => {
      const margin = isCentred ? dims.floorDiv(length, 2) : 0;
      const [padded] = context.call('pad', x.reshape([1, ...x.shape]), [margin, margin], mode) as Tensor[];
      return stft(padded.reshape(padded.shape.slice(1)), [length, hop, width, window], ...flags);
    },
  ),
  aten(
    'istft(Tensor, SymInt, SymInt?, SymInt?, Tensor?, bool=true, bool=false, bool?, SymInt?, bool=false)',
    (
      [x, length, hop = dims.floorDiv(length, 4), width, given, isCentred, isNormalised, , size, isComplex],
      { builder },
    ) => {
      builder.requireAtMost(1, hop, (show) => `the step between frames must be positive, not ${show(hop)}`);
      const window = frameWindow(x, length, width, given);
      const frames = transform(x.transpose(), isComplex ? 'IFFT' : 'IRFFT', [-1], [length], isNormalised ? 0.5 : 1);
      const weights = stretch(window.convert(frames.type), frames.shape.slice(-2));
      const signal = overlapAdd(frames.mul(weights), hop).div(overlapAdd(weights.mul(weights), hop));
      const [start, whole] = [isCentred ? dims.floorDiv(length, 2) : 0, signal.shape[signal.rank - 1]];
      return generate(builder, signal.shape.with(-1, size ?? dims.sub(whole, dims.mul(start, 2))), (position) => {
        const time = position[signal.rank - 1].add(start);
        return time.lt(whole).select(signal.at(position.with(-1, time)), 0);
      });
    },
  ),

  ...Object.entries(PROFILES).flatMap(([name, profile]) => [
    aten(`${name}_window(SymInt, ScalarType?, _, _, _)`, ([size, type], { builder }) =>
      windowOf(builder, profile, size, true, type),
    ),
    aten(`${name}_window.periodic(SymInt, bool, ScalarType?, _, _, _)`, ([size, isPeriodic, type], { builder }) =>
      windowOf(builder, profile, size, isPeriodic, type),
    ),
  ]),
  aten(
    'hamming_window.periodic_alpha(SymInt, bool, float, ScalarType?, _, _, _)',
    ([size, isPeriodic, alpha, type], { builder }) => windowOf(builder, cosineSum(alpha, 0.46), size, isPeriodic, type),
  ),
  aten('kaiser_window.beta(SymInt, bool, float, ScalarType?, _, _, _)', ([size, isPeriodic, beta, type], { builder }) =>
    windowOf(builder, kaiser(beta), size, isPeriodic, type),
  ),
  aten(
    'hamming_window.periodic_alpha_beta(SymInt, bool, float, float, ScalarType?, _, _, _)',
    ([size, isPeriodic, alpha, beta, type], { builder }) =>
      windowOf(builder, cosineSum(alpha, beta), size, isPeriodic, type),
  ),
];
