import { Interpreter } from '@weft/interpreter';
import { DenseElements, i64, runPasses, symbolNameOf, tensorType } from '@weft/ir-core';
import { tensorToNumbers } from '@weft/module-format';
import { expect, test } from 'vitest';
import { atenModule, type Written } from '../../test/run-aten.ts';
import { torchToLinalg } from '../torch-to-linalg.ts';

/** The first draw whose first share is 0, as one in 2^24 is. */
const UNLUCKY_DRAW = 4166419n;

async function drawUnluckily(name: string, args: Written[]): Promise<number> {
  const { module, tensors } = atenModule(name, args);
  await runPasses(module, [torchToLinalg]);
  const count = module.body.operations.find((op) => symbolNameOf(op) === 'weft.random_draws')!;
  count.attributes = { ...count.attributes, initial_value: DenseElements.of(tensorType([], i64), [UNLUCKY_DRAW]) };
  return tensorToNumbers(new Interpreter(module).run('main', tensors)[0])[0];
}

test('exponential never draws 0, which samplers would divide by', async () => {
  expect(await drawUnluckily('rand_like', ['1xf32=0'])).toBe(0);
  expect(await drawUnluckily('exponential', ['1xf32=0'])).toBe(2 ** -25);
});
