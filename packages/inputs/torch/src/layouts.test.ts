// What programs can tell of memory. The expected values are PyTorch's.
import { describe, expect, test } from 'vitest';
import { runChain, type Step } from '../test/run-chain.ts';

const X = '2x3xf32=0 1 2 3 4 5';
const T: Step = ['t', '%0'];

describe('strides', () => {
  // prettier-ignore
  test.each<[string, Step[], string]>([
    ['a transpose keeps its storage', [T, ['as_strided', '%1', [3], [1]]], '3xf32=0 1 2'],
    ['a slice starts within it', [['slice.Tensor', '%0', 1, -2], ['as_strided', '%1', [3], [1]]], '3xf32=1 2 3'],
    ['so does `.T`', [['numpy_T', '%0'], ['sym_stride.int', '%1', 1]], 'i64=3'],
    ['and `.mT`', [['mT', '%0'], ['sym_stride.int', '%1', 1]], 'i64=3'],
    ['a narrowed tensor starts within it', [['narrow', '%0', 1, -2, 1], ['as_strided', '%1', [3], [1]]], '3xf32=1 2 3'],
    ['an offset counts from its start', [['select.int', '%0', 0, 1], ['as_strided', '%1', [2], [2], 0]], '2xf32=0 2'],
    ['offsets add up', [T, ['select.int', '%1', 0, 2], ['slice.Tensor', '%2', 0, 1], ['sym_storage_offset', '%3']], 'i64=5'],
    ['a step multiplies a stride', [T, ['slice.Tensor', '%1', 1, 0, null, 2], ['sym_stride.int', '%2', -1]], 'i64=6'],
    ['an expanded axis has none', [['expand', '%0', [4, -1, -1]], ['sym_stride.int', '%1', 0]], 'i64=0'],
    ['a view of a row stays in it', [['select.int', '%0', 0, 1], ['view', '%1', [-1, 1]], ['as_strided', '%2', [2], [1]]], '2xf32=3 4'],
    ['a contiguous clone has its own', [T, ['clone', '%1', 0], ['as_strided', '%2', [3], [1]]], '3xf32=0 3 1'],
    ['so has a function of a slice', [['slice.Tensor', '%0', 1, 1], ['neg', '%1'], ['as_strided', '%2', [3], [1]]], '3xf32=-1 -2 -4'],
    ['a scatter writes to the storage', [T, ['full', [2], 9], ['as_strided_scatter', '%1', '%2', [2], [1]]], '3x2xf32=9 3 9 4 2 5'],
  ])('%s', async (_, steps, expected) => {
    expect((await runChain(X, steps)).replace(/[[\]]+/g, ' ').replace('= ', '=').trim()).toBe(expected);
  });

  test.each<Step>([
    ['neg', '%1'],
    ['clone', '%1', null],
    ['flip', '%1', [0]],
  ])('are not known after %s of a transpose', async (...step) => {
    await expect(runChain(X, [T, step, ['as_strided', '%2', [3], [1]]])).rejects.toThrow(
      'strides, which are not known',
    );
  });
});

describe('an in-place op on a value tensor', () => {
  const OWN: Step = ['add.Scalar', '%0', 1];

  test('gives its result, if nothing else could see the update', async () => {
    const steps: Step[] = [OWN, ['sum', '%1'], ['view', '%1', [-1]], ['sub_.Tensor', '%3', '%2'], ['neg_', '%4']];
    expect(await runChain(X, steps)).toBe('6xf32=20 19 18 17 16 15');
  });

  // prettier-ignore
  test.each<[string, Step[]]>([
    ['an argument', [['neg_', '%0']]],
    ['one that is read again', [OWN, ['neg_', '%1'], ['sum', '%1']]],
    ['a view of one that is read again', [OWN, ['select.int', '%1', 0, 0], ['neg_', '%2'], ['sum', '%1']]],
    ['one that has a view', [OWN, ['t', '%1'], ['neg_', '%1'], ['sum', '%2']]],
  ])('is refused for %s', async (_, steps) => {
    await expect(runChain(X, steps)).rejects.toThrow('export the model with its mutations functionalised');
  });
});
