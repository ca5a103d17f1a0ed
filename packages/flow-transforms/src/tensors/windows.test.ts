import { describe, expect, it } from 'vitest';
import { check, convolution, count, floats, generic, main, MULTIPLY_ADD } from '../../test/programs.ts';
import { canonicalize } from '../cleanup.ts';
import { formDispatchRegions } from '../dispatch/form-dispatch-regions.ts';
import { foldUnitDims } from './fold-unit-dims.ts';
import { joinContractions } from './join-contractions.ts';
import { padToInsert } from './pad-to-insert.ts';

const pad = (from: string, to: string): string => `
  %zero = arith.constant 0.0 : f32
  %p = tensor.pad %x low[0, 1, 0] high[0, 1, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %zero : f32
  } : ${floats(from)} to ${floats(to)}`;
const padded = [pad('1x4x2', '1x6x2'), convolution('y', 'p: 1x6x2, w: 3x2x5', '1x4x5')];
const negated = generic('z', 'bhi->bhi', 'y: 1x4x5', '1x4x5', ['arith.negf %a']);

describe('a pad that feeds a convolution', () => {
  it('stays, and joins its dispatch', async () => {
    const passes = [padToInsert, formDispatchRegions({ maxBindings: 8 })];
    const checks = 'CHECK: flow.dispatch.region\nCHECK: tensor.pad\nCHECK: linalg.generic';
    expect(
      count(await check(passes, main('x: 1x4x2, w: 3x2x5', 'y: 1x4x5', ...padded), checks), 'dispatch.region'),
    ).toBe(1);
  });

  it('becomes an insertion if something else reads it', async () => {
    await check(
      [padToInsert],
      main('x: 1x4x2, w: 3x2x5', 'y: 1x4x5, p: 1x6x2', ...padded),
      'CHECK-NOT: tensor.pad\nCHECK: insert_slice',
    );
  });

  it('goes after a reshape of its other axes', async () => {
    const source = main(
      'x: 1x4x2, w: 3x2x5',
      'y: 1x4x5',
      pad('1x4x2', '1x6x2'),
      `%q = flow.tensor.reshape %p : ${floats('1x6x2')} -> ${floats('6x2')}`,
      convolution('y', 'q: 6x2, w: 3x2x5', '1x4x5').replace('(b,h + j,k)', '(h + j,k)'),
    );
    await check(
      [padToInsert],
      source,
      'CHECK: flow.tensor.reshape %arg0\nCHECK-NEXT: tensor.pad %{{\\d+}} low[1, 0] high[1, 0]',
    );
  });
});

describe('a contraction with unit dims', () => {
  const source = main('x: 1x4x2, w: 3x2x5', 'z: 1x4x5', ...padded, negated);

  it('is spared by linalg-fold-unit-extent-dims', async () => {
    await check(
      [foldUnitDims],
      source,
      'CHECK: "reduction"{{.*}}tensor<1x6x2xf32>\nCHECK: linalg.generic {{.*}}tensor<4x5xf32>',
    );
  });

  it('loses them where a reshape would keep its epilogue out', async () => {
    const checks =
      'CHECK: tensor.pad\nCHECK-NOT: reshape %{{\\d+}} : tensor<1x6x2\nCHECK: "reduction"{{.*}}tensor<6x2xf32>\nCHECK-NOT: reshape\nCHECK: arith.negf';
    await check([foldUnitDims, joinContractions, canonicalize], source, checks);
  });

  it('keeps them where nothing is gained', async () => {
    const product = generic('y', 'ik,kj->ij', 'x: 1x3, w: 3x4', '1x4', MULTIPLY_ADD);
    await check([foldUnitDims, joinContractions], main('x: 1x3, w: 3x4', 'y: 1x4', product), 'CHECK-NOT: reshape');
  });
});
