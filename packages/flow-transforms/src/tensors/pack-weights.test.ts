import { describe, expect, it } from 'vitest';
import { check, constant, count, floats, generic, main, MULTIPLY_ADD } from '../../test/programs.ts';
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

  describe('a table that is also gathered from', () => {
    const table = Array.from({ length: 11 }, (_, row) => [0, 1, 2].map((column) => `${3 * row + column}.5`));
    const transposed = [0, 1, 2].map((column) => table.map((row) => row[column]));
    const literal = (rows: string[][]): string =>
      `arith.constant dense<[${rows.map((row) => `[${row}]`)}]> : ${floats(`${rows.length}x${rows[0].length}`)}`;
    // The rows run from -12 to 18, and so must be clamped at both ends.
    const gather = `%empty = tensor.empty() : tensor<11x3xf32>
      %rows = linalg.generic {
        indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]
      } ins(%ids : tensor<11xf32>) outs(%empty : tensor<11x3xf32>) {
      ^bb0(%id: f32, %old: f32):
        %three = arith.constant 3.0 : f32
        %spread = arith.mulf %id, %three : f32
        %word = arith.fptosi %spread : f32 to i32
        %row = arith.index_cast %word : i32 to index
        %column = linalg.index 1 : index
        %element = tensor.extract %table[%row, %column] : tensor<11x3xf32>
        linalg.yield %element : f32
      } -> tensor<11x3xf32>`;

    it.each([
      ['is read in its packed copy', undefined, '2x3x8'],
      ['is found again in its transpose', transposed, '2x3x8'],
      ['is kept if its last element differs', transposed.with(2, transposed[2].with(10, '0.0')), '11x3'],
    ])('%s', async (_, weights, shape) => {
      const source = main(
        'ids: 11',
        'y: 11x11',
        `%table = ${literal(table)}`,
        gather,
        ...(weights
          ? [`%w = ${literal(weights)}`, product('y', 'ik,kj->ij', 'rows: 11x3, w: 3x11', '11x11')]
          : [product('y', 'ik,jk->ij', 'rows: 11x3, table: 11x3', '11x11')]),
      );
      const checks = `CHECK: tensor.extract {{.*}} : tensor<${shape}xf32>`;
      await check([packWeights({ maxBindings: 8, panelWidth: 8 })], source, checks);
    });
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
