import { tensorToNumbers } from '@weft/module-format';
import { expect, test } from 'vitest';
import { counting, data, evaluate, expectClose, run, scattered, textOf } from '../../test/evaluate.ts';
import { fft } from '../index.ts';
import { positionsOf } from '../shapes.ts';

/** One frequency of one signal with interleaved parts, by the definition. */
function coefficient(signal: readonly number[], lengths: readonly number[], frequency: readonly number[]): number[] {
  return positionsOf(lengths).reduce(
    ([real, imag], time, at) => {
      const turns = time.reduce(
        (sum, step, axis) => sum + ((step * frequency[axis]) % lengths[axis]) / lengths[axis],
        0,
      );
      const [cos, sin] = [Math.cos(2 * Math.PI * turns), -Math.sin(2 * Math.PI * turns)];
      return [
        real + signal[2 * at] * cos - signal[2 * at + 1] * sin,
        imag + signal[2 * at] * sin + signal[2 * at + 1] * cos,
      ];
    },
    [0, 0],
  );
}

// Direct, split evenly and unevenly, a long prime, and several axes.
const LENGTHS = [[1], [2], [7], [128], [134], [211], [4, 3], [66, 2], [2, 3, 4]].map((lengths) => ({ lengths }));

test.each(LENGTHS)('a complex transform of $lengths, and its inverse', ({ lengths }) => {
  const input = scattered('complex<f64>', [2, ...lengths]);
  const signal = tensorToNumbers(input);
  const halves = [signal.slice(0, signal.length / 2), signal.slice(signal.length / 2)];
  const [spectrum, restored] = evaluate(
    [input],
    ([x]) => [fft(x, lengths, 'FFT'), fft(fft(x, lengths, 'FFT'), lengths, 'IFFT')],
    true,
  );
  expect(spectrum.shape).toEqual(input.shape);
  const expected = halves.flatMap((half) => positionsOf(lengths).flatMap((at) => coefficient(half, lengths, at)));
  expectClose(spectrum.values, expected, 1e-12, 1);
  expectClose(restored.values, signal, 1e-13, 1);
});

test.each(LENGTHS)('a real transform of $lengths, and its inverse', ({ lengths }) => {
  const input = scattered('f32', lengths);
  const signal = tensorToNumbers(input);
  const [spectrum, restored] = evaluate([input], ([x]) => [
    fft(x, lengths, 'RFFT'),
    fft(fft(x, lengths, 'RFFT'), lengths, 'IRFFT'),
  ]);
  const kept = lengths.with(-1, Math.floor(lengths[lengths.length - 1] / 2) + 1);
  expect(spectrum.shape).toEqual(kept);
  const pairs = signal.flatMap((value) => [value, 0]);
  expectClose(
    spectrum.values,
    positionsOf(kept).flatMap((at) => coefficient(pairs, lengths, at)),
    1e-5,
    1,
  );
  expectClose(restored.values, signal, 2e-6, 1);
});

test('the inverse real transform ignores imaginary parts that no real signal has', () => {
  const [{ values }] = evaluate([data('complex<f32>', [3], [4, 9, 0, 0, 4, 7])], ([x]) => fft(x, [4], 'IRFFT'));
  expectClose(values, [2, 0, 2, 0], 0, 1);
});

test('a long transform stays accurate, and its constants small', () => {
  const length = 8192;
  const input = scattered('complex<f32>', [length]);
  const [{ values }] = evaluate([input], ([x]) => fft(x, [length], 'FFT'));
  for (const at of [0, 1, 4097, 8191]) {
    expectClose(values.slice(2 * at, 2 * at + 2), coefficient(tensorToNumbers(input), [length], [at]), 2e-6, 100);
  }
  expect(textOf([input], ([x]) => fft(x, [length], 'FFT')).length).toBeLessThan(150_000);
});

test('refuses other lengths and types', () => {
  expect(() => run([counting([5])], ([x]) => fft(x, [4], 'RFFT'))).toThrow('expected the shape [4], but found [5]');
  expect(() => run([counting([4])], ([x]) => fft(x, [4], 'FFT'))).toThrow('FFT needs complex numbers, not f32');
});
