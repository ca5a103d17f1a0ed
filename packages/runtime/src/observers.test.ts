import { tensorFromValues } from '@weft/module-format';
import { expect, onTestFinished, test, vi } from 'vitest';
import { printTrace } from './observers.ts';

test('a trace that nobody takes is printed, up to a limit', () => {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => printed.mockRestore());
  printTrace('layer', [
    tensorFromValues('f16', [1, 2], [0.5, -2]),
    tensorFromValues('i8', [2000], new Int8Array(2000)),
  ]);
  expect(printed.mock.calls).toEqual([[`=== layer ===\n1x2xf16=0.5 -2\n2000xi8=${'0 '.repeat(1023)}0...\n`]]);
});
