import { expect, test } from 'vitest';
import { buildKernel, printFunction, type KernelBuilder, type KernelParameters, type Value } from './index.ts';

function print(build: (b: KernelBuilder, parameters: KernelParameters) => void): string[] {
  const lines = printFunction(buildKernel({ name: 'k', bindings: 1, scalars: 1 }, build)).split('\n');
  return lines.slice(1, -1).map((line) => line.slice(2));
}

test('invariant expressions leave loops, equal ones are shared, and dead ones vanish', () => {
  const lines = print((b, { begin, end, bindings: [data], scalars: [count] }) =>
    b.loop(begin, end, 4, (i) => {
      const scaled = b.div(b.load('f32', data, i, 4), b.convert(count, 'f32'));
      b.apply('exp', scaled);
      b.store('f32', data, i, b.add(scaled, b.load('f32', data, i, 4)));
    }),
  );
  expect(lines).toEqual([
    '%6: f32 = convert %5',
    '%7: f32x4 = splat %6',
    'for %8 = %0 to %1 step 4 {',
    '  %9: f32x4 = load %4, %8',
    '  %10: f32x4 = div %9, %7',
    '  %11: f32x4 = add %9, %10',
    '  store %4, %8, %11: f32x4',
    '}',
  ]);
});

test('loads are shared neither across a store nor into a loop', () => {
  const lines = print((b, { begin, end, bindings: [data] }) => {
    const increment = () => b.store('i32', data, 0, b.add(b.load('i32', data, 0), 1));
    increment();
    const before = b.load('i32', data, 0);
    b.loop(begin, end, 1, increment);
    b.store('i32', data, 1, before);
  });
  expect(lines.filter((line) => line.includes('load'))).toHaveLength(3);
});

test('constant terms of an index gather on the outside', () => {
  const lines = print((b, { begin, end, bindings: [data] }) => {
    b.store('i32', data, b.add(b.mul(b.add(begin, 1), 8), b.sub(end, 3)), b.divU(b.mul(6, 7), 2));
  });
  expect(lines).toEqual([
    '%6: i32 = mul %0, 8',
    '%7: i32 = add %1, %6',
    '%8: i32 = add %7, 5',
    'store %4, %8, 21: i32',
  ]);
});

test('loops of no iteration or one leave no loop', () => {
  const lines = print((b, { bindings: [data] }) => {
    b.loop(4, 4, 1, (i) => b.store('i32', data, i, i));
    b.loop(8, 12, 4, (i) => b.store('i32', data, i, i));
  });
  expect(lines).toEqual(['store %4, 8, 8: i32']);
});

test('copying narrow floats moves their bits', () => {
  const lines = print((b, { bindings: [data] }) => b.store('f16', data, 4, b.load('f16', data, 0, 4)));
  expect(lines).toEqual(['%6: i16x4 = load %4, 0', 'store %4, 4, %6: i16x4']);
});

test('mistakes in a template are reported where they are made', () => {
  expect(() => print((b, { begin }) => b.add(begin, b.constant('f32', 1)))).toThrow("'add' is given both i32 and f32");
  expect(() => print((b, { begin }) => b.apply('exp', begin))).toThrow("'exp' does not take (i32)");
  expect(() => print((b, { begin, end }) => b.for(begin, end, 1, [begin], () => []))).toThrow('must be (i32), not ()');
  expect(() =>
    print((b, { begin, end }) => {
      const escaped: Value[] = [];
      b.loop(begin, end, 1, (i) => escaped.push(i));
      b.add(escaped[0], 1);
    }),
  ).toThrow('used outside its loop or branch');
  expect(() =>
    print((b, { begin, end }) =>
      b.forWithExits(begin, end, 1, [], (i, _, exitIf) => {
        b.when(b.eq(i, 1), () => exitIf(b.eq(i, end), []));
        return [];
      }),
    ),
  ).toThrow('directly in its loop');
});
