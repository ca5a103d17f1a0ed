import { it } from 'vitest';
import { check, generic, main, MULTIPLY_ADD, reshape, SUM } from '../../test/programs.ts';
import { canonicalize } from '../cleanup.ts';
import { splitLoops } from './split-loops.ts';

const PASSES = [splitLoops({ maxBindings: 8 }), canonicalize];

const LAYER = [
  reshape('rows', 'x', '2x3x4', '6x4'),
  generic('product', 'ik,kj->ij', 'rows: 6x4, w: 4x5', '6x5', MULTIPLY_ADD),
  generic('biased', 'ij,j->ij', 'product: 6x5, v: 5', '6x5', ['arith.addf %a, %b']),
  reshape('split', 'biased', '6x5', '2x3x5'),
  generic('y', 'ijk->ijk', 'split: 2x3x5', '2x3x5', ['arith.negf %a']),
];

it('gives a product and its bias the axes of their reader, so that no reshape is left', async () => {
  await check(PASSES, main('x: 2x3x4, w: 4x5, v: 5', 'y: 2x3x5', ...LAYER), 'CHECK-NOT: flow.tensor.reshape');
});

it('splits a reduction too', async () => {
  const sums = generic('biased', 'ijk->ij', 'x: 6x5x4', '6x5', SUM);
  const source = main('x: 6x5x4', 'y: 2x3x5', sums, ...LAYER.slice(3));
  await check(PASSES, source, 'CHECK: tensor<6x5x4xf32> -> tensor<2x3x5x4xf32>');
});

it('keeps the columns of a product whole', async () => {
  const source = main(
    'x: 6x4, w: 4x10',
    'y: 6x2x5',
    generic('product', 'ik,kj->ij', 'x: 6x4, w: 4x10', '6x10', MULTIPLY_ADD),
    reshape('split', 'product', '6x10', '6x2x5'),
    generic('y', 'ijk->ijk', 'split: 6x2x5', '6x2x5', ['arith.negf %a']),
  );
  await check(PASSES, source, 'CHECK: tensor<6x10xf32> -> tensor<6x2x5xf32>');
});

it('does not move a product into a loop', async () => {
  const source = main(
    'x: 2x3x4, w: 4x5, v: 5, z: 2x3x5',
    'r: 2x3x5',
    ...LAYER.slice(0, 3),
    '%one = arith.constant 1 : index',
    '%three = arith.constant 3 : index',
    '%r = scf.for %i = %one to %three step %one iter_args(%s = %z) -> tensor<2x3x5xf32> {',
    LAYER[3],
    generic('y', 'ijk,ijk->ijk', 'split: 2x3x5, s: 2x3x5', '2x3x5', ['arith.addf %a, %b']),
    'scf.yield %y : tensor<2x3x5xf32> }',
  );
  await check(PASSES, source, 'CHECK: scf.for\nCHECK-NOT: reduction');
});
