import { describe, expect, it } from 'vitest';
import { check, constant, count, floats, generic, main, MULTIPLY_ADD } from '../../test/programs.ts';
import { foldScales } from './fold-scales.ts';

const vector = (name: string, values: string): string =>
  `%${name} = arith.constant dense<[${values}]> : ${floats('2')}`;
const byColumn = (name: string, op: string, input: string, other: string): string =>
  generic(name, 'ij,j->ij', `${input}: 4x2, ${other}: 2`, '4x2', [`${op} %a, %b`]);
const product = generic('p', 'ik,kj->ij', 'x: 4x3, w: 3x2', '4x2', MULTIPLY_ADD);
const scaledBy = (scales: string, weights = constant('w', 3, 2)): string =>
  main('x: 4x3', 'y: 4x2', weights, vector('s', scales), product, byColumn('y', 'arith.mulf', 'p', 's'));
const UNCHANGED = 'CHECK: "reduction"\nCHECK: linalg.generic\nCHECK: arith.mulf';

describe('weft-fold-scales-into-weights', () => {
  it('makes a batch norm scaled weights and a bias', async () => {
    const source = main(
      'x: 4x3',
      'y: 4x2',
      constant('w', 3, 2),
      vector('mean', '1.0, -3.0'),
      vector('deviation', '4.0, 0.5'),
      vector('shift', '0.25, 1.0'),
      product,
      byColumn('centred', 'arith.subf', 'p', 'mean'),
      byColumn('scaled', 'arith.divf', 'centred', 'deviation'),
      byColumn('y', 'arith.addf', 'scaled', 'shift'),
    );
    const checks = 'CHECK: dense<[[0.125, 3.0], [0.625, 7.0], [1.125, 11.0]]>\nCHECK: dense<[0.0, 7.0]>';
    expect(count(await check([foldScales], source, checks), 'linalg.generic')).toBe(2);
  });

  it('needs no bias for a scale alone', async () => {
    expect(count(await check([foldScales], scaledBy('2.0, 0.5'), 'CHECK: [[1.0, 0.75]'), 'linalg.generic')).toBe(1);
  });

  it('sees through the reshape after a grouped product', async () => {
    const source = main(
      'x: 4x2x3',
      'y: 4x2',
      `%w = arith.constant dense<[[[1.0, 2.0, 3.0]], [[4.0, 5.0, 6.0]]]> : ${floats('2x1x3')}`,
      vector('s', '2.0, 0.5'),
      generic('p', 'bgk,gjk->bgj', 'x: 4x2x3, w: 2x1x3', '4x2x1', MULTIPLY_ADD),
      `%q = flow.tensor.reshape %p : ${floats('4x2x1')} -> ${floats('4x2')}`,
      byColumn('y', 'arith.mulf', 'q', 's'),
    );
    await check([foldScales], source, 'CHECK: dense<[[[2.0, 4.0, 6.0]], [[2.0, 2.5, 3.0]]]>');
  });

  it.each([
    ['an infinite scale', scaledBy('0x7F800000, 1.0')],
    ['a scale that is no number', scaledBy('0x7FC00000, 1.0')],
    ['a scale that could overflow a sum', scaledBy('1.0e30, 1.0')],
    ['weights that would underflow', scaledBy('1.0e-39, 1.0')],
    ['weights that would overflow', scaledBy('8.0, 1.0', constant('w', 3, 2).replace('0.5', '1.0e38'))],
    [
      'a product that something else reads',
      scaledBy('2.0, 0.5').replace('return', `%kept = util.optimization_barrier %p : ${floats('4x2')}\nreturn`),
    ],
  ])('leaves %s', (_, source) => check([foldScales], source, UNCHANGED));

  it('keeps the rounding that a large shift does', async () => {
    const rounded = [
      vector('large', '12582912.0, 12582912.0'),
      byColumn('up', 'arith.addf', 'y', 'large'),
      byColumn('z', 'arith.subf', 'up', 'large'),
    ];
    const source = scaledBy('0.125, 0.25').replace('return %y', `${rounded.join('\n')}\nreturn %z`);
    await check([foldScales], source, 'CHECK: arith.subf');
  });

  it('leaves a scale whose result is clamped and rounded', async () => {
    const rounded = [
      byColumn('clamped', 'arith.minimumf', 'y', 's'),
      generic('z', 'ij->ij', 'clamped: 4x2', '4x2', ['math.roundeven %a']),
    ];
    await check([foldScales], scaledBy('3.0, 0.1').replace('return %y', `${rounded.join('\n')}\nreturn %z`), UNCHANGED);
  });

  it('leaves a scale whose result is rounded', async () => {
    const rounded = generic('z', 'ij->ij', 'y: 4x2', '4x2', ['math.roundeven %a']);
    await check([foldScales], scaledBy('3.0, 0.1').replace('return %y', `${rounded}\nreturn %z`), UNCHANGED);
  });
});
