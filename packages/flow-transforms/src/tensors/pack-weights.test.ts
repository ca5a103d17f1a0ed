import { describe, expect, it } from 'vitest';
import { check, constant, count, generic, main, MULTIPLY_ADD } from '../../test/programs.ts';
import { packWeights } from './pack-weights.ts';

const product = (name: string, maps: string, inputs: string, shape: string) =>
  generic(name, maps, inputs, shape, MULTIPLY_ADD);

describe('weft-pack-weights', () => {
  it('pads a constant to whole panels, in an initializer', async () => {
    await check(
      [packWeights({ maxBindings: 8, panelWidth: 8 })],
      main('x: 3x5', 'y: 3x11', constant('w', 5, 11), product('y', 'ik,kj->ij', 'x: 3x5, w: 5x11', '3x11')),
      `
      CHECK: (d1 floordiv 8, d2, d1 mod 8)
      CHECK: util.global private @[[G:\\w+]] : tensor<2x5x8xf32>
      CHECK: util.global.load @[[G]]
      CHECK: util.initializer
      CHECK: tensor.pad`,
    );
  });

  it('makes one copy for each layout that is needed', async () => {
    const source = main(
      'x: 3x9',
      'v: 3x9',
      constant('w', 9, 9),
      product('y', 'ik,kj->ij', 'x: 3x9, w: 9x9', '3x9'),
      product('z', 'ik,kj->ij', 'y: 3x9, w: 9x9', '3x9'),
      product('v', 'ik,jk->ij', 'z: 3x9, w: 9x9', '3x9'),
    );
    const output = await check([packWeights({ maxBindings: 8, panelWidth: 8 })], source, 'CHECK: util.initializer');
    expect([count(output, 'util.global private'), count(output, 'util.global.load')]).toEqual([2, 3]);
  });

  it('leaves arguments, and constants much narrower than a panel', async () => {
    const source = main(
      'x: 3x9, u: 9x9',
      'z: 3x3',
      constant('w', 9, 3),
      product('y', 'ik,kj->ij', 'x: 3x9, u: 9x9', '3x9'),
      product('z', 'ik,kj->ij', 'y: 3x9, w: 9x3', '3x3'),
    );
    await check([packWeights({ maxBindings: 8, panelWidth: 8 })], source, 'CHECK-NOT: util.global');
  });
});
