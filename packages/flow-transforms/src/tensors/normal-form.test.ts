import { describe, it } from 'vitest';
import { check, generic, main, MULTIPLY_ADD, SUM, size } from '../../test/programs.ts';
import { canonicalize } from '../cleanup.ts';
import { elementwiseToLinalg } from './elementwise-to-linalg.ts';
import { foldUnitDims } from './fold-unit-dims.ts';
import { interchange } from './interchange.ts';
import { joinContractions } from './join-contractions.ts';
import { padToInsert } from './pad-to-insert.ts';
import { resolveDims } from './resolve-dims.ts';

describe('iree-flow-pad-tensor-to-subtensor-insert', () => {
  const pad = (body) =>
    main(
      'x: ?x2',
      'y: ?x5',
      `
    %y = tensor.pad %x low[1, 2] high[0, 1] {
    ^bb0(%i: index, %j: index):
      ${body}
      tensor.yield %value : f32
    } : tensor<?x2xf32> to tensor<?x5xf32>`,
    );

  it('makes a pad a fill and an insertion', async () => {
    await check(
      [padToInsert],
      pad('%value = arith.constant 7.0 : f32'),
      `
      CHECK: [[FILL:%\\d+]] = linalg.fill
      CHECK: tensor.insert_slice %arg0 into [[FILL]][1, 2] [%{{\\d+}}, 2] [1, 1]`,
    );
  });

  it('computes padding that depends on the position', async () => {
    const body = '%n = arith.index_cast %j : index to i32\n%value = arith.sitofp %n : i32 to f32';
    await check([padToInsert], pad(body), 'CHECK: linalg.index 1\nCHECK: tensor.insert_slice');
  });

  it('makes a concatenation insertions', async () => {
    const concat = '%y = tensor.concat dim(0) %x, %z : (tensor<?x2xf32>, tensor<4x2xf32>) -> tensor<?x2xf32>';
    await check(
      [padToInsert],
      main('x: ?x2, z: 4x2', 'y: ?x2', concat),
      `
      CHECK: [[FIRST:%\\d+]] = tensor.insert_slice %arg0 into %{{\\d+}}[0, 0]
      CHECK: tensor.insert_slice %arg1 into [[FIRST]][%{{\\d+}}, 0] [4, 2]`,
    );
  });
});

it('convert-elementwise-to-linalg makes a generic of arithmetic on tensors', async () => {
  await check(
    [elementwiseToLinalg],
    main('x: ?x2', 'y: ?x2', '%y = arith.mulf %x, %x : tensor<?x2xf32>'),
    `
    CHECK: linalg.generic
    CHECK: arith.mulf {{.*}} : f32`,
  );
});

describe('linalg-fold-unit-extent-dims', () => {
  it('lets the reshapes between two generics cancel', async () => {
    const source = main(
      'x: 1x4x3',
      'y: 4x1',
      generic('total', 'ijk->ij', 'x: 1x4x3', '1x4', SUM),
      '%kept = flow.tensor.reshape %total : tensor<1x4xf32> -> tensor<4x1xf32>',
      generic('y', 'ij->ij', 'kept: 4x1', '4x1', ['arith.negf %a']),
    );
    await check(
      [foldUnitDims, canonicalize],
      source,
      `
      CHECK: flow.tensor.reshape %arg0 : tensor<1x4x3xf32> -> tensor<4x3xf32>
      CHECK: [[TOTAL:%\\d+]] = linalg.generic
      CHECK: linalg.generic {{.*}} ins([[TOTAL]] : tensor<4xf32>)`,
    );
  });

  it('keeps the initial value of a reduction over one element', async () => {
    await check(
      [foldUnitDims],
      main('x: 4x1', 'y: 4', generic('y', 'ij->i', 'x: 4x1', '4', SUM)),
      'CHECK: iterator_types = ["parallel"]',
    );
  });

  it('trims an operand whose only window stops short of its end', async () => {
    const window = generic('y', 'ij,j->i', 'x: 3, w: 2', '1', MULTIPLY_ADD).replace('-> (i,j)', '-> (i * 2 + j)');
    await check([joinContractions], main('x: 3, w: 2', 'y: 1', window), 'CHECK: tensor.extract_slice %arg0[0] [2] [1]');
  });

  it('trims such an operand to a dynamic window', async () => {
    const source = main(
      'x: ?, z: ?',
      'y: 1',
      size('n', 'z', '?'),
      '%one = arith.constant 1 : index',
      '%m = arith.subi %n, %one : index',
      '%w = tensor.extract_slice %z[0] [%m] [1] : tensor<?xf32> to tensor<?xf32>',
      generic('y', 'ij,j->i', 'x: ?, w: ?', '1', MULTIPLY_ADD).replace('-> (i,j)', '-> (i * 2 + j)'),
    );
    await check([joinContractions], source, 'CHECK: tensor.extract_slice %arg0[0] [%{{\\d+}}] [1]');
  });

  it('folds slices', async () => {
    const slice = '%y = tensor.extract_slice %x[0, 1] [1, 2] [1, 2] : tensor<1x4xf32> to tensor<1x2xf32>';
    await check([foldUnitDims], main('x: 1x4', 'y: 1x2', slice), 'CHECK: [1] [2] [2] : tensor<4xf32> to tensor<2xf32>');
  });
});

it("iree-flow-interchange-generic-ops orders the loops as the output's axes, with reductions last", async () => {
  await check(
    [interchange],
    main('x: 2x3x4', 'y: 4x3', generic('y', 'ijk->kj', 'x: 2x3x4', '4x3', SUM)),
    `
    CHECK: (d0, d1, d2) -> (d2, d1, d0)
    CHECK-NEXT: (d0, d1, d2) -> (d0, d1)
    CHECK: iterator_types = ["parallel", "parallel", "reduction"]`,
  );
});

it("resolve-shaped-type-result-dims asks the argument for a result's size", async () => {
  const source = main(
    'x: ?',
    'y: ?',
    size('n', 'x', '?'),
    generic('t', 'i->i', 'x: ?', '?', ['arith.negf %a'], '%n'),
    size('m', 't', '?'),
    generic('y', 'i->i', 't: ?', '?', ['arith.negf %a'], '%m'),
  );
  await check([resolveDims], source, 'CHECK: linalg.generic\nCHECK-NOT: {{tensor.dim %\\d}}');
});
