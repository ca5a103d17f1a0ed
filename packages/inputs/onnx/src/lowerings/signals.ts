// Fourier transforms, windows and mel filters. A last axis of size 1 holds real numbers, and one of size 2 complex ones.
import { dims, f32, f64, i32, type Dim } from '@weft/ir-core';
import { conform, range, readIntegers, switchCase, type Tensor } from '@weft/tensor-builder';
import {
  asPairs,
  BLACKMAN,
  checkedAxis,
  cosineSum,
  fourier,
  fromPairs,
  HANN,
  melFilters,
  sampleWindow,
  shortTimeFourier,
  type Profile,
} from '@weft/tensor-builder/library';
import { elementTypeOf } from '../data-types.ts';
import { onnx, type Lowering } from '../lowering.ts';

function integerOf(scalar: Tensor): Dim {
  return readIntegers(scalar.reshape([]))[0];
}

/** Only a real signal has a one-sided spectrum, so for that a dynamic last size must turn out to be 1. */
function signalOf(given: Tensor, isOneSided: boolean): Tensor {
  const x = isOneSided && typeof given.shape.at(-1) === 'object' ? conform(given, given.shape.with(-1, 1)) : given;
  const { builder, shape } = x;
  const parts = shape.at(-1);
  if (x.rank < 2 || (typeof parts === 'number' && parts !== 1 && parts !== 2))
    builder.invalid(`a signal needs an axis of samples, and a last one of size 1 or 2, but is ${x}`);
  if (typeof parts === 'number') return parts === 1 ? x.reshape(shape.slice(0, -1)) : fromPairs(x);
  return builder.needsStaticSize(`the last size of the signal ${x} must be static`);
}

function transform(
  x: Tensor,
  length: Tensor | undefined,
  along: Dim,
  op: { inverse: boolean; onesided: boolean },
): Tensor {
  const { builder } = x;
  const [signal, axis] = [signalOf(x, op.onesided && !op.inverse), checkedAxis(x, along)];
  builder.requireAtMost(
    axis,
    x.rank - 2,
    () => "DFT can't transform the last axis, which holds the parts of each number",
  );
  const kind = op.onesided ? (op.inverse ? 'IRFFT' : 'RFFT') : op.inverse ? 'IFFT' : 'FFT';
  const given = length && integerOf(length);
  const alongAxis = (known: number): Tensor => {
    const size = signal.shape[known];
    const result = fourier(signal, known, kind, given ?? (kind === 'IRFFT' ? dims.mul(dims.sub(size, 1), 2) : size));
    return (kind === 'IRFFT' ? result.reshape([...result.shape, 1]) : asPairs(result)).convert(x.type);
  };
  if (typeof axis === 'number') return alongAxis(axis);
  // A branch for each axis keeps the lengths static. One that is too short to transform fails only if it is taken.
  const isPossible = (size: Dim): boolean => given !== undefined || !builder.isAtMost(size, kind === 'IRFFT' ? 1 : 0);
  const candidates = range(signal.rank).filter((known) => isPossible(signal.shape[known]));
  const isChosen = candidates.map((known) => dims.equal(axis, known));
  builder.requireEqual(
    dims.sum(isChosen),
    1,
    (show) => `axis ${show(axis)} of ${show(x.shape)} is too short to transform`,
  );
  const selector = builder.full([], dims.weightedSum(isChosen, range(candidates.length)), i32);
  return switchCase(
    selector,
    candidates.map((known) => () => [alongAxis(known)]),
  )[0];
}

/** Frames up to this length cost little to transform in f64. */
const SHORT_FRAME = 32;

const WINDOW = { output_datatype: 1, periodic: true };

function windowOf(profile: Profile, size: Tensor, op: { output_datatype: number; periodic: boolean }): Tensor {
  return sampleWindow(size.builder, profile, integerOf(size), op.periodic, elementTypeOf(op.output_datatype));
}

export const signals: readonly Lowering[] = [
  onnx(
    'DFT(input, dft_length?)',
    { since: 17, attributes: { axis: 1, inverse: false, onesided: false } },
    ([x, length], op) => transform(x, length, op.axis, op),
  ),
  onnx(
    'DFT(input, dft_length?, axis?)',
    { since: 20, attributes: { inverse: false, onesided: false } },
    ([x, length, axis], op) => transform(x, length, axis ? integerOf(axis) : -2, op),
  ),
  onnx(
    'STFT(signal, frame_step, window?, frame_length?)',
    { since: 17, attributes: { onesided: true } },
    ([x, step, window, frameLength], { onesided }) => {
      // PyTorch's exporter leaves out the last axis of a real signal.
      const signal = x.rank === 2 ? x : signalOf(x, onesided);
      const given = frameLength ? integerOf(frameLength) : (window ?? signal).shape[window ? 0 : 1];
      const length = window ? conform(window, [given]).shape[0] : given;
      // Vocoders take the phase of short frames as atan(imaginary / real). The last bin's imaginary part is 0, and in f32
      // a steady frame's real part may cancel to 0 too, which would turn the whole utterance into NaN.
      const isShort = typeof length === 'number' && length <= SHORT_FRAME && signal.type === f32;
      const framing = { length, hop: integerOf(step), window, isOneSided: onesided };
      return asPairs(shortTimeFourier(isShort ? signal.convert(f64) : signal, framing)).convert(x.type);
    },
  ),

  ...Object.entries({ Hann: HANN, Hamming: cosineSum(25 / 46, 21 / 46), Blackman: BLACKMAN }).map(([name, profile]) =>
    onnx(`${name}Window(size)`, { since: 17, attributes: WINDOW }, ([size], op) => windowOf(profile, size, op)),
  ),
  onnx('HammingWindow(size)', { since: 29, attributes: { ...WINDOW, alpha: 0.54, beta: 0.46 } }, ([size], op) =>
    windowOf(cosineSum(op.alpha, op.beta), size, op),
  ),
  onnx(
    'MelWeightMatrix(num_mel_bins, dft_length, sample_rate, lower_edge_hertz, upper_edge_hertz)',
    { since: 17, attributes: { output_datatype: 1 } },
    ([bins, points, ...frequencies], op) => {
      const [sampleRate, lowest, highest] = frequencies.map((frequency) => frequency.reshape([]));
      const scale = { filters: integerOf(bins), length: integerOf(points), sampleRate, lowest, highest };
      return melFilters(scale, elementTypeOf(op.output_datatype));
    },
  ),
];
