import { expect, test } from 'vitest';
import { ModuleBuilder } from './module-builder.ts';

function instantiate(builder: ModuleBuilder, shared = false) {
  const { bytes, memoryFlagOffset } = builder.encode();
  if (shared) bytes[memoryFlagOffset] = 3;
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory } });
  return { memory, main: exports.main as (...values: number[]) => number | bigint };
}

test('branches reach their labels, and the table is called by index', () => {
  const builder = new ModuleBuilder();
  const signature = { parameters: ['i32'], results: ['i32'] } as const;
  const square = builder.addToTable(builder.function('square', signature).get(0).get(0).op('i32.mul'));
  const main = builder.function('main', signature);
  const sum = main.local('i32');
  main.block((done) =>
    main.loop((again) => {
      main.get(0).op('i32.eqz');
      main.if(() => main.br(done));
      main.get(0).i32(square).callIndirect(builder.type(signature)).get(sum).op('i32.add').set(sum);
      main.get(0).i32(-1).op('i32.add').set(0).br(again);
    }),
  );
  builder.export('main', main.get(sum));
  expect(instantiate(builder).main(4)).toBe(30);
});

test.each([0n, 63n, 64n, -64n, -65n, 2n ** 31n - 1n, -(2n ** 31n)])('the constant %s survives encoding', (value) => {
  const builder = new ModuleBuilder();
  const main = builder.function('main', { parameters: [], results: ['i64'] });
  main.i32(Number(value)).op('i64.extend_i32_s');
  builder.export('main', main.i64(value << 31n).op('i64.add'));
  expect(instantiate(builder).main()).toBe(value + (value << 31n));
});

test.each([false, true])('one binary runs atomics on memory with shared = %s', (shared) => {
  const builder = new ModuleBuilder();
  const main = builder.function('main', { parameters: [], results: ['i32'] });
  builder.export('main', main.i32(0).i32(0).i32(7).memory('i32.atomic.rmw.cmpxchg', 256));
  const instance = instantiate(builder, shared);
  expect([instance.main(), instance.main(), new Int32Array(instance.memory.buffer)[64]]).toEqual([0, 7, 7]);
});
