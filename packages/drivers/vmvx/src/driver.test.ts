import { tensorToNumbers, writeModule, type HostProgram, type TensorSpec } from '@weft/module-format';
import { load } from '@weft/runtime';
import { expect, test } from 'vitest';
import { vmvxDriver } from './index.ts';

const V = 'tensor<?xi32>';

/** Its scalar is half the length of its binding. */
const SQUARE = `
  flow.executable private @square {
    builtin.module {
      func.func @square(%half: index, %x: ${V}) -> ${V} {
        %length = arith.addi %half, %half : index
        %tied = flow.tensor.tie_shape %x : ${V}{%length}
        %y = arith.muli %tied, %tied : ${V}
        return %y : ${V}
      }
    }
  }`;

const program: HostProgram = {
  body: [
    { op: 'const', result: 1, value: '1' },
    { op: 'const', result: 2, value: '2' },
    { op: 'div', result: 3, left: 0, right: 2 },
    { op: 'shl', result: 4, left: 0, right: 2 },
    { op: 'const', result: 5, value: '0' },
    { op: 'alloc', result: 1, size: 4 },
    { op: 'dispatch', kernel: 0, bindings: [0, 1], scalars: [3], items: 1, itemCost: 1, scratch: 5 },
    { op: 'view', result: 2, source: 1, offset: 5 },
    { op: 'own', buffer: 2, size: 4 },
    { op: 'release', buffer: 0 },
    { op: 'release', buffer: 1 },
  ],
  yields: { numbers: [0], buffers: [2] },
};

function start(text: string, threads = 1) {
  const vectors: TensorSpec[] = [{ type: 'i32', shape: [null] }];
  const target = {
    name: 'vmvx',
    code: [{ features: [], bytes: new TextEncoder().encode(text) }],
    kernels: [{ name: 'square' }],
    globals: [],
    functions: [{ name: 'main', signature: { inputs: vectors, outputs: vectors }, program }],
  };
  return load(writeModule([target]), { drivers: [vmvxDriver], threads, poison: true });
}

test('sizes a binding from the scalars, and grows memory as the shapes do', async () => {
  const model = await start(SQUARE);
  for (const length of [2, 0, 50_000, 6]) {
    const values = Array.from({ length }, (_, at) => (at % 100) - 3);
    const [result] = await model.run(values);
    expect(tensorToNumbers(result)).toEqual(values.map((value) => value * value));
  }
});

test('says that it uses one thread', async () => {
  expect(await start(SQUARE, 2)).toMatchObject({ threads: 1, notes: ['vmvx runs on one thread'] });
});

test('refuses damaged code', async () => {
  await expect(start(SQUARE.slice(0, 150))).rejects.toThrow("the module's vmvx code is damaged");
  await expect(start(SQUARE.replace('arith.muli', 'other.muli'))).rejects.toThrow('there is no op called other.muli');
  await expect(start('')).rejects.toThrow('@square is not defined');
});
