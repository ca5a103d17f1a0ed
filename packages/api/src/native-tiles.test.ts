// The paths that only native processors take, in each family's tiles. One dynamic kernel meets many sizes.
import { askedMachines, machineFlags, skipUnlessRunnable } from '@weft/target-native/testing';
import { beforeEach, describe, expect, test } from 'vitest';
import { expectSums, interpret, programOf, type Case } from '../test/contractions.ts';
import { ConvolutionCase, MOST_ERROR, same, square, type Convolution } from '../test/convolutions.ts';
import { MACHINES, runNatively } from '../test/machines.ts';
import { Random } from '../test/random.ts';
import type { Tensor } from './index.ts';

type Product = readonly [name: string, routine: RegExp, Omit<Case, 'loops'>, loops: readonly Case['loops'][]];

const matmul = 'm,k k,n m,n';

/** Every tile height with every count of panels, whole and ragged; then several blocks of rows, and slabs of the depth. */
const SIZES = [
  ...[3, 4, 5, 6, 7, 8, 9, 13].flatMap((m) => [9, 32, 47, 64].map((n) => ({ m, n: n + 64 * (m % 2), k: 2 + m }))),
  ...[0, 1, 2].map((m) => ({ m, n: 17, k: 5 })),
  { m: 5, n: 17, k: 0 },
  { m: 137, n: 19, k: 3 },
  { m: 7, n: 17, k: 1031 },
];

const rows = (counts: number[], n: number, k: number) => counts.map((m) => ({ m, n, k }));

const PRODUCTS: readonly Product[] = [
  ['arguments', /rows_plain_by_f32/, { maps: matmul, dynamic: 'mnk', epilogue: true }, SIZES],
  ['constant weights', /rows_plain_by_f32/, { maps: matmul, constant: 1, dynamic: 'm' }, rows([3, 6, 11], 83, 523)],
  [
    'runs that cross slabs',
    /rows_runs_by/,
    { maps: 'h,m,e h,e,n m,n', constant: 1, dynamic: 'm' },
    [3, 7].map((m) => ({ m, n: 17, h: 23, e: 29 })),
  ],
  ['transposed rows', /rows_steps_by/, { maps: 'k,m k,n m,n', constant: 1, dynamic: 'm' }, rows([3, 9], 33, 521)],
  ['f64', /rows_plain_by_f64/, { maps: matmul, dynamic: 'm', types: ['f64', 'f64'] }, rows([3, 7], 37, 263)],
  ['f16', /rows_plain_by_f32/, { maps: matmul, dynamic: 'm', types: ['f16', 'f32', 'extf'] }, rows([4, 7], 17, 521)],
  ['bytes', /rows_/, { maps: matmul, dynamic: 'm', types: ['i8', 'i32', 'extsi'] }, rows([4, 7], 17, 1027)],
  ['i64', /rows_plain_by_i64/, { maps: matmul, dynamic: 'm', types: ['i64', 'i64'] }, rows([3, 7], 9, 263)],
];

/** Of the interpreter, which is the same for every machine. */
const references = new Map<string, Promise<Tensor[][]>>();

const dynamic = (sizes: number[], shape: (size: number) => Convolution): Convolution[] =>
  sizes.map((size) => ({ ...shape(size), isDynamic: true }));

const CONVOLUTIONS: readonly (readonly [name: string, routine: RegExp, Convolution[]])[] = [
  [
    'padded steps',
    /rows_steps_padded/,
    dynamic([1, 6, 17], (size) => ({ axes: square(size, 3, 2), channels: 3, features: 33 })),
  ],
  [
    'padded runs that cross slabs',
    /rows_runs_padded/,
    dynamic([1, 5, 11], (size) => ({
      axes: [size, 7].map((size) => ({ ...same(size, 3), dilation: 2, pad: [2, 3] })),
      channels: 67,
      features: 19,
    })),
  ],
];

/** The rows that a machine takes: the first, and every other one of the rest, so that each row runs on two machines. */
function share<Row>(rows: readonly Row[], position: number): Row[] {
  return rows.filter((_, at) => askedMachines() || at === 0 || at % 2 === position % 2);
}

describe.each(MACHINES)('for %s', (machine) => {
  const position = MACHINES.indexOf(machine);
  beforeEach((context) => skipUnlessRunnable(context, ...machineFlags(machine)));

  test.each(share(PRODUCTS, position))('a product of %s', async (name, routine, description, sizes) => {
    const programs = sizes.map((loops) => programOf({ ...description, loops }));
    if (!references.has(name)) references.set(name, Promise.all(programs.map(interpret)));
    const { results, kernels } = await runNatively(
      machine,
      programs[0].source,
      programs.map(({ inputs }) => inputs),
    );
    expect(kernels).toMatch(routine);
    (await references.get(name))?.forEach((expected, at) =>
      expectSums(results[at], expected, JSON.stringify(sizes[at])),
    );
  });

  /** The cases share the first one's filter. */
  async function convolve(
    cases: readonly ConvolutionCase[],
    unit?: (position: number, at: number) => number,
  ): Promise<string> {
    for (const each of cases) each.takeWeightsOf(cases[0]);
    const { results, kernels } = await runNatively(
      machine,
      cases[0].source(),
      cases.map(({ input }) => [input]),
    );
    cases.forEach((each, position) => {
      const error = each.errorOf(results[position][0].data, unit && ((at) => unit(position, at)));
      expect(error, `case ${position}`).toBeLessThan(MOST_ERROR);
    });
    return kernels;
  }

  test.each(CONVOLUTIONS)('a convolution by %s', async (_, routine, shapes) => {
    expect(await convolve(shapes.map((shape) => new ConvolutionCase(shape, new Random(1))))).toMatch(routine);
  });

  test("Winograd's method on so few tiles that the filter is transformed in registers", async () => {
    const shape = { axes: square(4, 3), channels: 131, features: 75 };
    expect(await convolve([new ConvolutionCase(shape, new Random(1))])).toMatch(/winograd_\d+_tiles/);
  });

  test("Winograd's method on tiles that fit the registers, but have too many channels for one block", async () => {
    const shape = { axes: [same(4, 3), same(23, 1)], channels: 1024, features: 32 };
    await convolve([new ConvolutionCase(shape, new Random(1))]);
  });

  // Panels are taken in pairs only if there is an even number of them.
  test.each(askedMachines() ? [64, 75] : [[64, 75][position % 2]])(
    "Winograd's method with %i features, and tiles that it must do again plainly",
    async (features) => {
      const [size, channels, y, x] = [13, 67, 5, 12];
      const spoilers = [NaN, -Infinity, 1e8];
      const shapes = dynamic([...spoilers.map(() => size), 1, 22], (size) => ({
        axes: square(size, 3),
        channels,
        features,
      }));
      const cases = shapes.map((shape) => new ConvolutionCase(shape, new Random(1)));
      spoilers.forEach((value, at) => (cases[at].image[channels * (size * y + x) + 65] = value));
      const readsIt = (pixel: number) =>
        Math.abs(Math.floor(pixel / size) - y) <= 1 && Math.abs((pixel % size) - x) <= 1;
      const unit = (position: number, at: number) =>
        spoilers[position] === 1e8 && readsIt(Math.floor(at / features)) ? 1e8 : 1;
      expect(await convolve(cases, unit)).toContain('// winograd');
    },
  );

  // Each term of an address is widened to 64 bits, where a sum that has wrapped would not wrap back.
  test('a run of elements at an index whose terms overflow', async () => {
    const source = `func.func @main(%x: tensor<64xf32>, %a: tensor<i32>, %b: tensor<i32>) -> tensor<64xf32> {
      %y = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
          iterator_types = ["parallel"]} ins(%a, %b : tensor<i32>, tensor<i32>) outs(%x : tensor<64xf32>) {
        ^bb0(%p: i32, %q: i32, %o: f32):
          %i = linalg.index 0 : index
          %more = arith.index_cast %p : i32 to index
          %less = arith.index_cast %q : i32 to index
          %far = arith.addi %i, %more : index
          %near = arith.subi %far, %less : index
          %element = tensor.extract %x[%near] : tensor<64xf32>
          linalg.yield %element : f32
      } -> tensor<64xf32>
      return %y : tensor<64xf32>
    }`;
    const data = Float32Array.from({ length: 64 }, (_, at) => at);
    const far = { type: 'i32', shape: [], data: Int32Array.of(2 ** 31 - 1) } as const;
    const { results } = await runNatively(machine, source, [[data, far, far]]);
    expect(results[0][0].data).toEqual(data);
  });

  test('a scatter to an index whose terms overflow', async () => {
    const source = `func.func @main(%x: tensor<67xf32>, %y: tensor<67xf32>, %a: tensor<2xi32>) -> tensor<67xf32> {
      %z = "weft.scatter"(%x, %y) ({
        ^bb0(%i: index):
          %first = arith.constant 0 : index
          %second = arith.constant 1 : index
          %p = tensor.extract %a[%first] : tensor<2xi32>
          %q = tensor.extract %a[%second] : tensor<2xi32>
          %more = arith.index_cast %p : i32 to index
          %less = arith.index_cast %q : i32 to index
          %far = arith.addi %i, %more : index
          %near = arith.subi %far, %less : index
          "weft.yield"(%near) : (index) -> ()
      }, {
        ^bb0(%old: f32, %update: f32):
          "weft.yield"(%update) : (f32) -> ()
      }) {parallel_axes = array<i64>} : (tensor<67xf32>, tensor<67xf32>) -> tensor<67xf32>
      return %z : tensor<67xf32>
    }`;
    const data = Float32Array.from({ length: 67 }, (_, at) => at);
    const far = Int32Array.of(2 ** 31 - 1, 2 ** 31 - 1);
    const { results } = await runNatively(machine, source, [[data, new Float32Array(67), far]]);
    expect(results[0][0].data).toEqual(data);
  });
});
