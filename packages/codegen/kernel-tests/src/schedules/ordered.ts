// Sorts, scans and scatters.
import { tensorFromValues, tensorToNumbers, zeroTensor } from '@weft/module-format';
import { expect, test } from 'vitest';
import type { Checks, Description } from './checks.ts';

const MATRICES = [
  [0, 5],
  [3, 0],
  [1, 1],
  [5, 2],
  [16, 3],
  [19, 17],
  [3, 150],
].map(([m, n]) => ({ m, n }));

export function testOrdered({ checkDispatch, cpu, runnerOf }: Checks): void {
  test.each([0, 1])('a stable sort along axis %i', async (axis) => {
    await checkDispatch('sort', MATRICES, (d) => {
      const operands = [
        d.input('m n', 'f16', (_, random) => Math.floor(random() * 9)),
        d.input('m n', 'i64'),
        d.input('m n', 'i1'),
      ];
      const types = operands.map(({ type }) => type).join(', ');
      return d
        .op(
          operands,
          `iree_linalg_ext.sort dimension(${axis}) outs(${operands.map(({ name }) => name)} : ${types}) {
        ^bb0(%a: f16, %b: f16, %c: i64, %d: i64, %e: i1, %f: i1):
          %y = arith.cmpf ogt, %a, %b : f16
          iree_linalg_ext.yield %y : i1
      } -> ${types}`,
        )
        .slice(1);
    });
  });

  const ORDERS: Record<string, (offset: number) => number> = {
    'many ties': (offset) => (offset * offset) % 11,
    'each better than the last': (offset) => offset,
    'each worse than the last': (offset) => -offset,
  };

  test.each(Object.keys(ORDERS))('a selection is the start of the stable sort, with %s', async (order) => {
    for (const prefix of [1, 5, 40]) {
      const selection: Description = (d) => {
        const operands = [d.input('2 n', 'f32'), d.input('2 n', 'i64')];
        const types = operands.map(({ type }) => type).join(', ');
        return d.op(
          operands,
          `iree_linalg_ext.sort {weft.prefix = ${prefix}} dimension(1) outs(${operands.map(({ name }) => name)} : ${types}) {
          ^bb0(%a: f32, %b: f32, %c: i64, %d: i64):
            %y = arith.cmpf ogt, %a, %b : f32
            iree_linalg_ext.yield %y : i1
        } -> ${types}`,
        )[1];
      };
      const run = runnerOf(selection, {}, ['n']);
      for (const n of [0, 1, 5, 33, 37, 38, 80, 81, 500]) {
        const offsets = Array.from({ length: 2 * n }, (_, offset) => offset);
        const keys = offsets.map(ORDERS[order]);
        const inputs = [tensorFromValues('f32', [2, n], keys), tensorFromValues('i64', [2, n], offsets)];
        const found = tensorToNumbers((await run({ n }, inputs, [inputs[1]]))[0]);
        for (const start of [0, n]) {
          const sorted = offsets.slice(start, start + n).sort((x, y) => keys[y] - keys[x]);
          expect(found.slice(start, start + Math.min(prefix, n))).toEqual(sorted.slice(0, prefix));
        }
      }
    }
  });

  test.each([
    [0, true],
    [1, true],
    [0, false],
    [1, false],
  ])('a scan along axis %i, inclusive: %s', async (axis, inclusive) => {
    await checkDispatch('scan', MATRICES, (d) => {
      const [x, output, start] = [d.input('m n', 'i32'), d.empty('m n', 'i32'), d.input(axis === 0 ? 'n' : 'm', 'i32')];
      return d.op(
        [output, start],
        `iree_linalg_ext.scan dimension(${axis}) inclusive(${inclusive}) ins(${x.name} : ${x.type})
        outs(${output.name}, ${start.name} : ${output.type}, ${start.type}) {
        ^bb0(%a: i32, %b: i32):
          %y = arith.subi %b, %a : i32
          iree_linalg_ext.yield %y : i32
      } -> ${output.type}, ${start.type}`,
      );
    });
  });

  test.each([1, 4])('%i long running sums do not drift', async (n) => {
    const sizes = { m: 50_000, n };
    const runningSum: Description = (d) => {
      const [x, output, start] = [d.input('m n'), d.empty('m n'), d.empty('n')];
      return d.op(
        [output, start],
        `iree_linalg_ext.scan dimension(0) inclusive(true) ins(${x.name} : ${x.type})
        outs(${output.name}, ${start.name} : ${output.type}, ${start.type}) {
        ^bb0(%a: f32, %b: f32):
          %y = arith.addf %a, %b : f32
          iree_linalg_ext.yield %y : f32
      } -> ${output.type}, ${start.type}`,
      );
    };
    const tenths = tensorFromValues('f32', [sizes.m, n], Array<number>(sizes.m * n).fill(0.1));
    const results = await runnerOf(runningSum, sizes)(sizes, [tenths], [tenths, zeroTensor('f32', [n])]);
    // A CPU carries the sum in f64, and a GPU sums in segments. One chain of f32 would be out by 2.7.
    for (const result of results) expect(tensorToNumbers(result).at(-1)).toBeCloseTo(5000, cpu ? 9 : 1);
  });

  test.each([
    ['whole rows', '%row, %j', [1]],
    ['rows that are cut short', '%row, %shifted', [1]],
    ['rows, on one thread', '%row, %shifted', []],
    ['elements that collide', '%i, %column', [0]],
    ['a whole row on one element', '%i, %row', [0]],
  ])('a scatter of %s', async (_, target, parallel) => {
    await checkDispatch('scatter', MATRICES, (d) => {
      const near = (_: number, random: () => number): number => Math.floor(random() * 7) - 2;
      const [rows, columns, updates] = [d.input('m', 'i32', near), d.input('m n', 'i64', near), d.input('m n')];
      const output = d.destination('m n');
      return d.op(
        [output],
        `"weft.scatter"(${updates.name}, ${output.name}) ({
        ^bb0(%i: index, %j: index):
          %r = tensor.extract ${rows.name}[%i] : ${rows.type}
          %c = tensor.extract ${columns.name}[%i, %j] : ${columns.type}
          %row = arith.index_cast %r : i32 to index
          %column = arith.index_cast %c : i64 to index
          %shifted = arith.addi %j, %row : index
          "weft.yield"(${target}) : (index, index) -> ()
      }, {
        ^bb0(%old: f32, %update: f32):
          %y = arith.subf %update, %old : f32
          "weft.yield"(%y) : (f32) -> ()
      }) {parallel_axes = array<i64${parallel.map((axis) => `: ${axis}`).join('')}>} : (${updates.type}, ${output.type}) -> ${output.type}`,
      );
    });
  });
}
