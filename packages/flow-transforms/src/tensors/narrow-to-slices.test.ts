import { expect, it } from 'vitest';
import {
  check,
  convolution,
  count,
  generic,
  main,
  MULTIPLY_ADD,
  reshape,
  size,
  slice,
  SUM,
} from '../../test/programs.ts';
import { narrowToSlices } from './narrow-to-slices.ts';

const PRODUCT = generic('p', 'ik,kj->ij', 'x: 8x3, w: 3x6', '8x6', MULTIPLY_ADD);

it('narrows a product, a norm and a residual to one row, through reshapes', async () => {
  const source = main(
    'x: 8x3, w: 3x6',
    'row: 6',
    PRODUCT,
    generic('total', 'ij->i', 'p: 8x6', '8', SUM),
    generic('normed', 'ij,i,ij->ij', 'p: 8x6, total: 8, p: 8x6', '8x6', ['arith.divf %a, %b', 'arith.addf %0, %c']),
    reshape('batched', 'normed', '8x6', '1x8x6'),
    slice('row', 'batched', '[0, 5, 0] [1, 1, 6] [1, 1, 1]', '1x8x6', '6'),
  );
  const output = await check([narrowToSlices], source, 'CHECK: tensor.extract_slice %{{.*}}[5, 0] [1, 3]');
  expect(output).not.toContain('8x6');
});

it('narrows only the axes that all readers agree on', async () => {
  const source = main(
    'x: 8x3, w: 3x6',
    'one: 2x1, other: 2x2',
    PRODUCT,
    slice('one', 'p', '[3, 1] [2, 1] [1, 1]', '8x6', '2x1'),
    slice('other', 'p', '[3, 2] [2, 2] [1, 2]', '8x6', '2x2'),
  );
  await check([narrowToSlices], source, 'CHECK: } -> tensor<2x6xf32>');
});

it('keeps the positions that a body asks for', async () => {
  const ramp = generic('y', 'ij->ij', 'p: 8x6', '8x6', ['arith.addf %a, %place']).replace(
    '%0 =',
    '%i = linalg.index 0 : index\n%n = arith.index_cast %i : index to i32\n%place = arith.sitofp %n : i32 to f32\n%0 =',
  );
  const source = main(
    'x: 8x3, w: 3x6',
    'part: 2x6',
    PRODUCT,
    ramp,
    slice('part', 'y', '[4, 0] [2, 6] [1, 1]', '8x6', '2x6'),
  );
  await check([narrowToSlices], source, 'CHECK-NOT: 8x6');
});

it('narrows to the last of a dynamic count of rows', async () => {
  const source = main(
    'x: ?x3, w: 3x6',
    'row: 1x6',
    size('rows', 'x', '?x3'),
    generic('p', 'ik,kj->ij', 'x: ?x3, w: 3x6', '?x6', MULTIPLY_ADD, '%rows'),
    '%one = arith.constant 1 : index\n%last = arith.subi %rows, %one : index',
    slice('row', 'p', '[%last, 0] [1, 6] [1, 1]', '?x6', '1x6'),
  );
  await check([narrowToSlices], source, 'CHECK-NOT: ?x6');
});

it('does not read that row ahead of a read-back, after which its check would come too late', async () => {
  const source = main(
    'x: ?x3, w: 3x6',
    'row: 1x6',
    size('rows', 'x', '?x3'),
    generic('p', 'ik,kj->ij', 'x: ?x3, w: 3x6', '?x6', MULTIPLY_ADD, '%rows'),
    '%one = arith.constant 1 : index\n%last = arith.subi %rows, %one : index',
    '%weight = tensor.extract %w[%one, %one] : tensor<3x6xf32>',
    slice('row', 'p', '[%last, 0] [1, 6] [1, 1]', '?x6', '1x6'),
  );
  await check([narrowToSlices], source, 'CHECK: } -> tensor<?x6xf32>');
});

it.each([
  ['before', false],
  ['after', true],
])('narrows a product only if it can know the offset, which is computed %s it', async (_, isLate) => {
  const steps = [
    '%count = util.optimization_barrier %rows : index',
    generic('p', 'ik,kj->ij', 'x: ?x3, w: 3x6', '?x6', MULTIPLY_ADD, '%rows'),
  ];
  const source = main(
    'x: ?x3, w: 3x6',
    'row: 1x6',
    size('rows', 'x', '?x3'),
    ...(isLate ? steps.toReversed() : steps),
    generic('q', 'ij->ij', 'p: ?x6', '?x6', ['arith.negf %a'], '%count'),
    '%one = arith.constant 1 : index\n%last = arith.subi %count, %one : index',
    slice('row', 'q', '[%last, 0] [1, 6] [1, 1]', '?x6', '1x6'),
  );
  await check([narrowToSlices], source, isLate ? 'CHECK: } -> tensor<?x6xf32>' : 'CHECK-NOT: ?x6');
});

it.each([
  [
    'is also read whole',
    'x: 8x3, w: 3x6',
    'p: 8x6, part: 1x6',
    PRODUCT,
    slice('part', 'p', '[1, 0] [1, 6] [1, 1]', '8x6', '1x6'),
  ],
  ['is mostly read', 'x: 8x3, w: 3x6', 'part: 7x6', PRODUCT, slice('part', 'p', '[1, 0] [7, 6] [1, 1]', '8x6', '7x6')],
  [
    'has that axis merged with another',
    'x: 8x3, w: 3x6',
    'part: 4',
    PRODUCT,
    reshape('flat', 'p', '8x6', '48') + '\n' + slice('part', 'flat', '[4] [4] [1]', '48', '4'),
  ],
  [
    'slides a window along that axis',
    'x: 1x10x2, w: 3x2x4',
    'part: 1x1x4',
    convolution('p', 'x: 1x10x2, w: 3x2x4', '1x8x4'),
    slice('part', 'p', '[0, 2, 0] [1, 1, 4] [1, 1, 1]', '1x8x4', '1x1x4'),
  ],
])('leaves a product that %s', async (_, parameters, results, ...body) => {
  const output = await check(
    [narrowToSlices],
    main(parameters, results, ...body),
    'CHECK: } -> tensor<{{8x6|1x8x4}}xf32>',
  );
  expect(count(output, 'extract_slice')).toBe(1);
});
