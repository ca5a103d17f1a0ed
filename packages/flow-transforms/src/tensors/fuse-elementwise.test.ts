import { describe, expect, it } from 'vitest';
import { check, count, generic, main, MULTIPLY_ADD, SUM } from '../../test/programs.ts';
import { fuseElementwise } from './fuse-elementwise.ts';

const ADD = ['arith.addf %a, %b'];
const exponential = (name, input, shape = '4x3') =>
  generic(name, 'ij->ij', `${input}: ${shape}`, shape, ['math.exp %a']);
const genericsAfter = async (source, maxBindings = Infinity) =>
  count(await check([fuseElementwise({ maxBindings })], source, 'CHECK: func.return'), 'linalg.generic');

describe('iree-flow-fusion-of-tensor-ops', () => {
  it.each([
    ['writes its result transposed', exponential('e', 'x', '3x3').replace(/\(i,j\)>\]/, '(j,i)>]')],
    ['reads its output', generic('e', 'ij->ij', 'x: 3x3', '3x3', SUM).replace('outs(%e.empty', 'outs(%x')],
  ])('leaves a producer that %s', async (_, producer) => {
    const source = main('x: 3x3', 'y: 3x3', producer, generic('y', 'ij,ij->ij', 'e: 3x3, x: 3x3', '3x3', ADD));
    expect(await genericsAfter(source)).toBe(2);
  });

  it('composes a transpose and a broadcast into the maps of their reader', async () => {
    const source = main(
      'x: 3x4, bias: 3',
      'y: 4x3',
      generic('turned', 'ji->ij', 'x: 3x4', '4x3', []),
      generic('wide', 'j->ij', 'bias: 3', '4x3', []),
      generic('y', 'ij,ij->ij', 'turned: 4x3, wide: 4x3', '4x3', ADD),
    );
    await check(
      [fuseElementwise({ maxBindings: Infinity })],
      source,
      `
      CHECK: (d0, d1) -> (d1, d0)
      CHECK-NEXT: (d0, d1) -> (d1)
      CHECK: linalg.generic
      CHECK-SAME: ins(%arg0, %arg1 :
      CHECK-NOT: linalg.generic`,
    );
  });

  it('fuses a diamond, computing its top once', async () => {
    const source = main(
      'x: 4x3',
      'y: 4x3',
      exponential('top', 'x'),
      generic('left', 'ij->ij', 'top: 4x3', '4x3', ['arith.negf %a']),
      generic('y', 'ij,ij->ij', 'left: 4x3, top: 4x3', '4x3', ['arith.mulf %a, %b']),
    );
    const output = await check([fuseElementwise({ maxBindings: Infinity })], source, 'CHECK: math.exp');
    expect([count(output, 'linalg.generic'), count(output, 'math.exp')]).toEqual([1, 1]);
  });

  it('fuses a producer into a reduction', async () => {
    expect(
      await genericsAfter(main('x: 4x3', 'y: 4', exponential('e', 'x'), generic('y', 'ij->i', 'e: 4x3', '4', SUM))),
    ).toBe(1);
  });

  it("doesn't recompute arithmetic for each element of a broadcast", async () => {
    const source = main(
      'x: 4x3',
      'y: 4x3x5',
      exponential('e', 'x'),
      generic('y', 'ij->ijk', 'e: 4x3', '4x3x5', ['arith.negf %a']),
    );
    expect(await genericsAfter(source)).toBe(2);
  });

  it('gives a contraction transposes, but no arithmetic', async () => {
    const product = generic('y', 'ik,kj->ij', 'lhs: 4x3, w: 3x2', '4x2', MULTIPLY_ADD);
    expect(
      await genericsAfter(main('x: 3x4, w: 3x2', 'y: 4x2', generic('lhs', 'ji->ij', 'x: 3x4', '4x3', []), product)),
    ).toBe(1);
    expect(await genericsAfter(main('x: 4x3, w: 3x2', 'y: 4x2', exponential('lhs', 'x'), product))).toBe(2);
  });

  it("keeps within the target's bindings", async () => {
    const source = main(
      'p: 4, q: 4, r: 4',
      'y: 4',
      generic('s', 'i,i->i', 'p: 4, q: 4', '4', ADD),
      generic('y', 'i,i->i', 's: 4, r: 4', '4', ADD),
    );
    expect([await genericsAfter(source, 4), await genericsAfter(source, 3)]).toEqual([1, 2]);
  });

  it('splits a chain that is too long for one body', async () => {
    const links = Array.from({ length: 300 }, (_, at) =>
      generic(`v${at + 1}`, 'i->i', `v${at}: 4`, '4', ['arith.negf %a']),
    );
    expect(await genericsAfter(main('v0: 4', 'v300: 4', ...links))).toBe(3);
  });
});
