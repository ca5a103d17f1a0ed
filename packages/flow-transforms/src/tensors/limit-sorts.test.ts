import { it } from 'vitest';
import { check, main } from '../../test/programs.ts';
import { limitSorts } from './limit-sorts.ts';

const SORT = `
  %sorted = iree_linalg_ext.sort dimension(1) outs(%x : tensor<2x9xf32>) {
  ^bb0(%a: f32, %b: f32):
    %before = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %before : i1
  } -> tensor<2x9xf32>
  %head = tensor.extract_slice %sorted[0, 0] [2, 3] [1, 1] : tensor<2x9xf32> to tensor<2x3xf32>
  %odd = tensor.extract_slice %sorted[1, 1] [1, 3] [1, 2] : tensor<2x9xf32> to tensor<1x3xf32>`;

it('marks a sort with the furthest that its slices reach', async () => {
  await check([limitSorts], main('x: 2x9', 'head: 2x3, odd: 1x3', SORT), 'CHECK: weft.prefix = 6');
});

it('leaves a sort that is also read whole', async () => {
  await check([limitSorts], main('x: 2x9', 'head: 2x3, sorted: 2x9', SORT), 'CHECK-NOT: weft.prefix');
});
