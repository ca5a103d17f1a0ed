import { describe, expect, test } from 'vitest';
import { countUses, statementsIn, type Value } from '../ir.ts';
import type { KernelBuilder } from '../kernel-builder.ts';
import { formatType, type NumberType } from '../types.ts';
import { buildGpuKernel } from './gpu-kernel.ts';
import { mergeAccesses } from './merge-accesses.ts';

interface Thread {
  readonly b: KernelBuilder;
  readonly thread: Value;
  /** Loads from the first binding at each offset from `thread * stride`. */
  load(type: NumberType, offsets: number[], stride?: number): Value[];
  /** Stores there likewise. */
  store(type: NumberType, offsets: number[], stride?: number): void;
}

/** The accesses to the first binding that are left, in order. Each load's value is kept alive by a store to the second. */
function accesses(build: (thread: Thread) => void): string[] {
  const signature = { name: 'k', threads: 64, bindingCount: 2, scalarCount: 0 };
  const source = buildGpuKernel(signature, (b, { thread, bindings: [data, sink] }) => {
    const at = (offset: number, stride: number) => b.add(b.mul(thread, stride), offset);
    build({
      b,
      thread,
      load: (type, offsets, stride = 16) => {
        const values = offsets.map((offset) => b.load(type, data, at(offset, stride)));
        for (const value of values) b.store(type, sink, thread, value);
        return values;
      },
      store: (type, offsets, stride = 16) =>
        offsets.forEach((offset) => b.store(type, data, at(offset, stride), b.convert(b.add(thread, offset), type))),
    });
  });
  const merged = mergeAccesses(source);
  const [uses, data] = [countUses(merged), merged.parameters[3]];
  return [...statementsIn(merged.body)].flatMap((statement) => {
    if (statement.kind === 'store') return statement.pointer === data ? [`store ${formatType(statement.value)}`] : [];
    const value = statement.kind === 'let' ? statement.value : undefined;
    return value?.op === 'load' && value.operands[0] === data && uses[value.id] > 0
      ? [`load ${formatType(value)}`]
      : [];
  });
}

const upTo = (length: number) => Array.from({ length }, (_, at) => at);
const times = (count: number, access: string) => Array<string>(count).fill(access);

describe('loads', () => {
  test('two or more of an aligned four words are one vector, in any order', () => {
    expect(accesses(({ load }) => load('f32', [3, 1, 0, 2]))).toEqual(['load f32x4']);
    expect(accesses(({ load }) => load('f32', [2, 3, 4]))).toEqual(['load f32x4', 'load f32']);
  });

  test('those of unknown alignment stay apart', () => {
    expect(accesses(({ load }) => load('f32', upTo(4), 6))).toEqual(times(4, 'load f32'));
  });

  test("a loop's start and step both count towards alignment", () => {
    const sweep = (start: number) =>
      buildGpuKernel({ name: 'k', threads: 64, bindingCount: 2, scalarCount: 1 }, (b, { bindings, scalars }) =>
        b.loop(start, scalars[0], 4, (index) => {
          const [x, y] = [0, 1].map((offset) => b.load('i32', bindings[0], b.add(index, offset)));
          b.store('i32', bindings[1], index, b.add(x, y));
        }),
      );
    const hasVector = (start: number) =>
      [...statementsIn(mergeAccesses(sweep(start)).body)].some((each) => each.kind === 'let' && each.value.lanes > 1);
    expect([8, 3].map(hasVector)).toEqual([true, false]);
  });

  test('bytes and halves become words, and those become vectors', () => {
    expect(accesses(({ load }) => load('i8', [5], 1))).toEqual(['load i32']);
    expect(accesses(({ load }) => load('i8', upTo(4), 4))).toEqual(['load i32']);
    expect(accesses(({ load }) => load('i8', upTo(16)))).toEqual(['load i32x4']);
    expect(accesses(({ load }) => load('i16', upTo(16)))).toEqual(times(2, 'load i32x4'));
  });
});

describe('stores', () => {
  test('only a whole aligned run is merged', () => {
    expect(accesses(({ store }) => store('f32', [1, 0, 3, 2]))).toEqual(['store f32x4']);
    expect(accesses(({ store }) => store('f32', upTo(3)))).toEqual(times(3, 'store f32'));
    expect(accesses(({ store }) => store('f32', [1, 2, 3, 4]))).toEqual(times(4, 'store f32'));
    expect(accesses(({ store }) => store('f32', upTo(4), 6))).toEqual(times(4, 'store f32'));
  });

  test('bytes and halves that fill a word become one', () => {
    expect(accesses(({ store }) => store('i8', upTo(5)))).toEqual(['store i32', 'store i8']);
    expect(accesses(({ store }) => store('i16', upTo(8)))).toEqual(['store i32x4']);
  });
});

describe('what must keep its order', () => {
  test('a load does not move above a store to its binding', () => {
    const order = accesses(({ load, store }) => [load('i32', [0]), store('i32', [1], 3), load('i32', [1])]);
    expect(order).toEqual(['load i32', 'store i32', 'load i32']);
  });

  test('a store does not move below a load from its binding', () => {
    const order = accesses(({ load, store }) => [store('i32', [0, 1]), load('i32', [0], 3), store('i32', [2, 3])]);
    expect(order).toEqual([...times(2, 'store i32'), 'load i32', ...times(2, 'store i32')]);
  });

  test('nor below another store, which may be to the same place', () => {
    expect(accesses(({ store }) => [store('i32', [0, 1]), store('i32', [0], 3), store('i32', [2, 3])])).toHaveLength(5);
    expect(accesses(({ store }) => store('i32', [0, 0, 1, 2, 3]))).toEqual(['store i32', 'store i32x4']);
  });

  test('nothing passes a barrier or a branch, if the kernel writes the binding', () => {
    expect(
      accesses(({ b, store }) => [store('i32', [0, 1]), b.barrier('bindings'), store('i32', [2, 3])]),
    ).toHaveLength(4);
    const order = accesses(({ b, thread, load, store }) => {
      load('i32', [0]);
      b.when(b.lt(thread, 5), () => store('i32', [1]));
      load('i32', [1]);
    });
    expect(order).toEqual(['load i32', 'store i32', 'load i32']);
  });

  test('loads from a binding that is only read do pass a barrier, but never leave a branch', () => {
    expect(accesses(({ b, load }) => [load('i32', [0]), b.barrier(), load('i32', [1])])).toEqual(['load i32x4']);
    const order = accesses(({ b, thread, load }) => [
      b.when(b.lt(thread, 5), () => load('i32', [0])),
      load('i32', [1]),
    ]);
    expect(order).toEqual(times(2, 'load i32'));
  });
});
