import { torchTensorType } from '@weft/dialect-torch';
import { Interpreter } from '@weft/interpreter';
import { DYNAMIC, f32, runPasses } from '@weft/ir-core';
import { formatTensor } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { atenModule } from '../../test/run-aten.ts';
import { torchToLinalg } from '../torch-to-linalg.ts';

test('solve takes a batch of vectors of dynamic sizes, where the rank of its result says so', async () => {
  const args = ['2x2x2xf32=2 0 0 2 4 0 0 4', '2x2xf32=2 4 12 16'];
  const { module, tensors } = atenModule('linalg_solve', args, { dynamic: true });
  const [solution] = module.body.operations[0].body.terminator.operands;
  solution.type = torchTensorType({ shape: [DYNAMIC, DYNAMIC], element: f32 });
  await runPasses(module, [torchToLinalg]);
  expect(formatTensor(new Interpreter(module).run('main', tensors)[0])).toBe('2x2xf32=[1 2][3 4]');
});
