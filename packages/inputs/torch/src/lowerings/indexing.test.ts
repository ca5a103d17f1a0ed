// The ops that move elements. Expected values are PyTorch's.
import { standardDialects } from '@weft/dialect-standard';
import { torchDialects } from '@weft/dialect-torch';
import { Interpreter } from '@weft/interpreter';
import { parse, runPasses } from '@weft/ir-core';
import { formatTensor, parseTensor } from '@weft/tensor-io';
import { describe, expect, test } from 'vitest';
import { runAten, type Written } from '../../test/run-aten.ts';
import { torchToLinalg } from '../torch-to-linalg.ts';

// prettier-ignore
const ROWS: [name: string, rule: string, args: Written[], results: string[]][] = [
  ['view', 'infers a size', ['2x2x2xf32=1 2 3 4 5 6 7 8', [-1, 4]], ['2x4xf32=1 2 3 4 5 6 7 8']],
  ['flatten.using_ints', 'gives a scalar a dim', ['f32=7', 0, -1], ['1xf32=7']],
  ['unflatten.int', 'infers a size', ['4xf32=1 2 3 4', 0, [2, -1]], ['2x2xf32=1 2 3 4']],
  ['squeeze.dims', 'leaves a dim that is not 1', ['1x2x1xf32=1 2', [1, -1]], ['1x2xf32=1 2']],
  ['expand', 'keeps a dim for -1', ['2x1xf32=1 2', [2, -1, 2]], ['2x2x2xf32=1 1 2 2 1 1 2 2']],
  ['movedim.intlist', 'keeps the others in order', ['1x2x3xf32=1 2 3 4 5 6', [2], [0]], ['3x1x2xf32=1 4 2 5 3 6']],
  ['copy', 'broadcasts and converts', ['2x3xf32=1 2 3 4 5 6', '3xi64=7 8 9', false], ['2x3xf32=7 8 9 7 8 9']],
  ['as_strided', 'overlaps', ['5xf32=1 2 3 4 5', [2, 3], [1, 1], 1], ['2x3xf32=2 3 4 3 4 5']],
  ['unfold', 'puts the window last', ['5xf32=1 2 3 4 5', 0, 2, 3], ['2x2xf32=1 2 4 5']],
  ['slice.Tensor', 'clamps and steps', ['5xf32=1 2 3 4 5', 0, -4, 2n ** 63n - 1n, 2], ['2xf32=2 4']],
  ['slice_scatter', 'steps', ['5xf32=1 2 3 4 5', '2xf32=8 9', 0, 1, null, 2], ['5xf32=1 8 3 9 5']],
  ['select_scatter', 'counts from the end', ['2x3xf32=1 2 3 4 5 6', '2xf32=8 9', 1, -1], ['2x3xf32=1 2 8 4 5 9']],
  ['narrow', 'counts from the end', ['5xf32=1 2 3 4 5', 0, -3, 2], ['2xf32=3 4']],
  ['cat', 'promotes', [['1x3xi64=7 8 9', '2x3xf32=1 2 3 4 5 6'], 0], ['3x3xf32=7 8 9 1 2 3 4 5 6']],
  ['stack', 'adds a last dim', [['2xi64=1 2', '2xi64=3 4'], -1], ['2x2xi64=1 3 2 4']],
  ['gather', 'takes rank 0', ['f32=7', 0, 'i64=0', false], ['f32=7']],
  ['index.Tensor', 'puts split indices first', ['2x2x2xf32=1 2 3 4 5 6 7 8', ['1xi64=1', null, '2x1xi64=0 -1']], ['2x1x2xf32=5 7 6 8']],
  ['index.Tensor', 'takes a mask', ['2x2x2xf32=1 2 3 4 5 6 7 8', [null, '2x2xi1=0 1 1 0']], ['2x2xf32=2 3 6 7']],
  ['index_put', 'accumulates rows', ['2x3xf32=1 2 3 4 5 6', ['2xi64=1 -1'], '3xf32=1 2 3', true], ['2x3xf32=1 2 3 6 9 12']],
  ['index_put', 'fills under a mask', ['2x2x2xf32=1 2 3 4 5 6 7 8', [null, '2xi1=0 1'], 'f32=7', false], ['2x2x2xf32=1 2 7 7 5 6 7 7']],
  ['index_put', 'spreads values over a mask', ['5xf32=1 2 3 4 5', ['5xi1=1 0 0 1 0'], '2xf32=8 9', false], ['5xf32=8 2 3 9 5']],
  ['scatter.src', 'uses part of a larger source', ['2x3xf32=1 2 3 4 5 6', 1, '1x2xi64=2 0', '2x3xf32=7 8 9 0 0 0'], ['2x3xf32=8 2 7 4 5 6']],
  ['scatter_reduce.two', 'leaves itself out', ['5xf32=1 2 3 4 5', 0, '3xi64=4 4 1', '3xf32=1 2 0', 'amax', false], ['5xf32=1 0 3 4 2']],
  ['scatter_reduce.two', 'rounds a mean down', ['2xi64=1 1', 0, '2xi64=0 0', '2xi64=-1 -2', 'mean', false], ['2xi64=-2 1']],
  ['masked_scatter', 'takes the source in order', ['2x3xf32=1 2 3 4 5 6', '3xi1=1 0 1', '4xf32=7 8 9 0'], ['2x3xf32=7 2 8 9 5 0']],
  ['embedding_dense_backward', 'scales, and skips padding', ['3x1xf32=2 4 8', '3xi64=0 1 0', 2, 1, true], ['2x1xf32=5 0']],
  ['_embedding_bag', 'skips padding in a maximum', ['3x2xf32=1 6 3 4 9 9', '3xi64=0 2 1', '2xi64=0 3', false, 2, false, null, false, 2], ['2x2xf32=3 6 0 0', '3xi64=0 0 0', '2xi64=2 0', '2x2xi64=1 0 0 0']],
  ['repeat', 'adds dims', ['2xi64=1 2', [2, 2]], ['2x4xi64=1 2 1 2 1 2 1 2']],
  ['repeat_interleave.Tensor', 'skips a count of 0', ['3xi64=2 0 1', null], ['3xi64=0 0 2']],
  ['roll', 'adds up shifts', ['2x3xf32=1 2 3 4 5 6', [4, -2], [1, 1]], ['2x3xf32=2 3 1 5 6 4']],
  ['rot90', 'turns backward', ['2x3xf32=1 2 3 4 5 6', -1, [0, 1]], ['3x2xf32=4 1 5 2 6 3']],
  ['reflection_pad1d', 'reflects what it crops', ['1x4xf32=1 2 3 4', [-2, 3]], ['1x5xf32=3 4 3 2 1']],
  ['constant_pad_nd', 'lists the last dim first', ['2x3xf32=1 2 3 4 5 6', [0, -1, 1, 0], 9], ['3x2xf32=9 9 1 2 4 5']],
  ['pixel_unshuffle', 'orders channels first', ['2x2x2xf32=1 2 3 4 5 6 7 8', 2], ['8x1x1xf32=1 2 3 4 5 6 7 8']],
  ['diagonal', 'takes swapped dims', ['2x3xf32=1 2 3 4 5 6', -1, 1, 0], ['2xf32=2 6']],
  ['diag_embed', 'takes an offset', ['2xi64=1 2', -1, 0, 1], ['3x3xi64=0 0 0 1 0 0 0 2 0']],
  ['triu', 'takes an offset', ['2x3xf32=1 2 3 4 5 6', 1], ['2x3xf32=0 2 3 0 0 6']],
  ['sort', 'puts NaN above all, and is stable', ['5xf32=2 nan 1 2 0', 0, true], ['5xf32=nan 2 2 1 0', '5xi64=1 0 3 2 4']],
  ['topk', 'finds the smallest', ['5xf32=2 nan 1 2 0', 2, 0, false, true], ['2xf32=0 1', '2xi64=4 2']],
  ['median.dim', 'lets NaN win', ['5xf32=2 nan 1 2 0', 0, false], ['f32=nan', 'i64=1']],
  ['nanmedian.dim', 'skips NaN', ['5xf32=2 nan 1 2 0', 0, false], ['f32=1', 'i64=2']],
  ['mode', 'prefers the least', ['4xf32=3 1 3 1', 0, false], ['f32=1', 'i64=3']],
  ['searchsorted.Tensor', 'goes right of equals', ['4xf32=1 2 2 3', '3xf32=0 2 9', false, true], ['3xi64=0 3 4']],
  ['nonzero', 'takes rank 0', ['f32=7'], ['1x0xi64=']],
  ['unique_consecutive', 'merges only neighbours', ['4xi64=1 1 2 1', true, true, null], ['3xi64=1 2 1', '4xi64=0 0 1 2', '3xi64=2 1 1']],
  ['repeat_interleave.Tensor', 'ends with a count of 0', ['2xi64=2 0', 2], ['2xi64=0 0']],
  ['median', 'of nothing is NaN', ['0x2xf32='], ['f32=nan']],
  ['index_select', 'takes nothing from an empty dim', ['0x2xf32=', 0, '0xi64='], ['0x2xf32=']],
  ['_unsafe_masked_index', 'fills in for an empty dim', ['0xf32=', '2xi1=0 0', ['2xi64=0 1'], 7], ['2xf32=7 7']],
  ['_unsafe_masked_index_put_accumulate', 'adds nothing to an empty dim', ['0xf32=', '2xi1=0 0', ['2xi64=0 1'], '2xf32=7 8'], ['0xf32=']],
  ['_unsafe_masked_index_put_accumulate', 'skips a hidden index', ['2xf32=1 2', '2xi1=1 0', ['2xi64=0 5'], '2xf32=7 8'], ['2xf32=8 2']],
  ['bincount', 'takes a least length', ['3xi64=1 1 0', null, 3], ['3xi64=1 2 0']],
];

describe.each([{}, { dynamic: true }, { constantIndices: true }])('with %j', (options) => {
  test.each(ROWS)('%s %s', async (name, _, args, expected) => {
    const results = await runAten(name, args, { ...options, results: expected.length });
    expect(results).toEqual(expected.map((text) => formatTensor(parseTensor(text))));
  });

  test.each<[string, Written[], string]>([
    ['select.int', ['2xf32=1 2', 0, -3], 'index -3 is out of range'],
    ['as_strided', ['2xf32=1 2', [2], [2], 0], "don't fit"],
    ['reflection_pad1d', ['1x2xf32=1 2', [2, 0]], 'must be less than dim 1'],
    ['index.Tensor', ['2xf32=1 2', ['3xi1=1 0 1']], "doesn't match"],
    ['unflatten.int', ['4xf32=1 2 3 4', 0, [2, 3]], "can't be unflattened"],
    ['masked_scatter', ['3xf32=1 2 3', '3xi1=1 0 1', '1xf32=9'], 'has 2 places to fill'],
    ['bincount', ['2xi64=1 -1', null, 0], 'the negative number -1'],
    ['quantile', ['2xf32=1 2', '2xf32=0.5 1.5'], 'a quantile must be from 0 to 1'],
    ['nll_loss_nd', ['1x3xf32=1 2 3', '1xi64=2', '2xf32=1 2'], "can't be reshaped"],
    ['fractional_max_pool2d', ['2x3x3xf32=1', [2, 2], [1, 1], '1x1x2xf32=0.5'], 'expected the shape'],
  ])('%s refuses %j', async (name, args, message) => {
    await expect(runAten(name, args, options)).rejects.toThrow(message);
  });
});

test.each<[string, Written[]]>([
  ['embedding', ['0x2xf32=', '2xi64=0 0']],
  ['gather', ['2x0xf32=', 1, '2x1xi64=0 0']],
  ['index.Tensor', ['2x0xf32=', ['1xi64=0', '1xi64=0']]],
  ['index_put', ['0xf32=', ['1xi64=0'], 'f32=1']],
  ['median.dim', ['2x0xf32=', 1]],
  ['mode', ['2x0xf32=', 1]],
  ['quantile', ['0xf32=', 0.5]],
  ['adaptive_avg_pool1d', ['1x0xf32=', [2]]],
  ['adaptive_max_pool2d', ['1x2x0xf32=', [2, 2]]],
  ['grid_sampler', ['1x1x2x0xf32=', '1x1x1x2xf32=0 0', 0, 1, false]],
  ['torchvision.roi_align', ['0x1x2x2xf32=', '1x5xf32=0 0 0 1 1', 1, 1, 1, 1, false]],
])('%s refuses to index an empty dim', async (name, args) => {
  await expect(runAten(name, args, { dynamic: true })).rejects.toThrow('is empty, so no index is in range');
});

test('chunk may give fewer chunks than were asked for', async () => {
  expect(await runAten('chunk', ['4xf32=1 2 3 4', 3, 0], { results: 2 })).toEqual(['2xf32=1 2', '2xf32=3 4']);
});

test('a list that is unpacked has that many items, even along a dynamic dim', async () => {
  const module = parse(
    `func.func @main(%x: !torch.vtensor<[?],f32>) -> !torch.vtensor<[],f32> {
      %dim = torch.constant.int 0
      %list = torch.aten.unbind.int %x, %dim : !torch.vtensor<[?],f32>, !torch.int -> !torch.list<vtensor>
      %items:2 = torch.prim.ListUnpack %list : !torch.list<vtensor> -> !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
      return %items#1 : !torch.vtensor<[],f32>
    }`,
    [...standardDialects, ...torchDialects],
  );
  await runPasses(module, [torchToLinalg]);
  const run = (text: string): string => formatTensor(new Interpreter(module).run('main', [parseTensor(text)])[0]);
  expect(run('2xf32=5 6')).toBe('f32=6');
  expect(() => run('3xf32=5 6 7')).toThrow('gives 3 tensors, but 2 are declared');
});

test('cat skips an empty vector among tensors of any rank', async () => {
  expect(await runAten('cat', [['0xf32=', '1x1xi64=7'], 1])).toEqual(['1x1xf32=[7]']);
});
