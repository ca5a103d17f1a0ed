// StableHLO's other spellings and companions: tuples, MHLO, ops of other dialects, and the rarer ops.
import { tensorToNumbers } from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { flowOf, run, spelt } from '../test/stablehlo-programs.ts';
import { compile, createSession } from './compile.ts';

const TUPLES = `!state = tuple<tensor<i32>, tensor<?xf32>>
  func.func @main(%start: !state) -> !state {
    %r = hlo.while(%s = %start) : !state cond {
      %n = hlo.get_tuple_element %s[0] : (!state) -> <i32>
      %limit = hlo.constant dense<3> : <i32>
      %go = hlo.compare LT, %n, %limit : (<i32>, <i32>) -> <i1>
      hlo.return %go : <i1>
    } do {
      %n = hlo.get_tuple_element %s[0] : (!state) -> <i32>
      %x = hlo.get_tuple_element %s[1] : (!state) -> <?xf32>
      %one = hlo.constant dense<1> : <i32>
      %m = hlo.add %n, %one : <i32>
      %y = hlo.add %x, %x : <?xf32>
      %next = hlo.tuple %m, %y : !state
      hlo.return %next : !state
    }
    return %r : !state
  }`;

const MHLO = `func.func @main(%x: <2x2xf32>) -> (<2xf32>, <2x1xf32>) {
    %zero = mhlo.constant dense<0.0> : <f32>
    %product = "mhlo.dot_general"(%x, %x) {
      dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>,
      precision_config = [#mhlo<precision DEFAULT>, #mhlo<precision DEFAULT>]
    } : (<2x2xf32>, <2x2xf32>) -> <2x2xf32>
    %turned = "mhlo.transpose"(%product) {permutation = dense<[1, 0]> : <2xi64>} : (<2x2xf32>) -> <2x2xf32>
    %start = mhlo.erf %zero : <f32>
    %sums = mhlo.reduce(%turned init: %start) applies mhlo.add across dimensions = [1] : (<2x2xf32>, <f32>) -> <2xf32>
    %least, %at = mhlo.topk(%x, k = 1, largest = false) : <2x2xf32> -> (<2x1xf32>, <2x1xi32>)
    return %sums, %least : <2xf32>, <2x1xf32>
  }`;

describe.each(['auto', 'stablehlo', 'stablehlo_xla', 'mhlo_legacy'])('as input of type %s', (type) => {
  const flags = [`--iree-input-type=${type}`];

  test('tuples are flattened', async () => {
    expect(await run(TUPLES, ['i32=1', '2xf32=1 2'], flags)).toEqual([[3], [4, 8]]);
  });

  test('MHLO is read as StableHLO', async () => {
    expect(await run(MHLO, ['2x2xf32=1 2 3 4'], flags)).toEqual([
      [22, 32],
      [1, 3],
    ]);
  });
});

test('a wrong input type says what was found', async () => {
  await expect(run(TUPLES, [], ['--iree-input-type=torch'])).rejects.toThrow('holds stablehlo_xla');
  await expect(run(MHLO, [], ['--iree-input-type=none'])).rejects.toThrow('holds mhlo_legacy');
  const torch = `func.func @main(%x: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
    %r = torch.aten.neg %x : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
    return %r : !torch.vtensor<[2],f32>
  }`;
  await expect(run(torch, [], ['--iree-input-type=mhlo_legacy'])).rejects.toThrow('holds torch');
});

test('the registered pipeline converts, and takes its options', async () => {
  const source = spelt(TUPLES.replaceAll('f32', 'f64'));
  const pipeline = 'builtin.module(iree-stablehlo-input-transformation-pipeline{demote-f64-to-f32=true})';
  const text = new TextDecoder().decode(await createSession().runPipeline(source, pipeline));
  expect(text).toContain('tensor<?xf32>');
  expect(text).not.toMatch(/stablehlo|f64/);
});

describe('ops of other dialects', () => {
  test('an ml_program global keeps its value between calls', async () => {
    const model = await compile(
      spelt(`ml_program.global private mutable @total(dense<250> : <2xui8>) : <2xui8>
        func.func @main() -> <2xui8> {
          %old = ml_program.global_load @total : <2xui8>
          %step = hlo.constant dense<[1, 4]> : <2xui8>
          %new = hlo.add %old, %step : <2xui8>
          ml_program.global_store @total = %new : <2xui8>
          return %new : <2xui8>
        }`),
    );
    const calls = [await model.run(), await model.run()];
    await model.dispose();
    expect(calls.map(([total]) => tensorToNumbers(total))).toEqual([
      [251, 254],
      [252, 2],
    ]);
  });

  test('a scalar argument or result is a tensor of rank 0, and an index is an i64', async () => {
    const source = `func.func @main(%x: <f32>, %sizes: <1xindex>, %s: f32, %i: index) -> (<?xf32>, f32, index) {
      %r = hlo.dynamic_broadcast_in_dim %x, %sizes, dims = [] : (<f32>, <1xindex>) -> <?xf32>
      return %r, %s, %i : <?xf32>, f32, index
    }`;
    expect(await run(source, ['f32=3', '1xi64=2', 'f32=0.5', 'i64=7'])).toEqual([[3, 3], [0.5], [7]]);
  });

  test('a long list of indices is data, which the host does not read', async () => {
    const source = `func.func @main(%x: <200xindex>) -> <200xi32> {
      %n = arith.index_cast %x : <200xindex> to <200xi32>
      %r = hlo.add %n, %n : <200xi32>
      return %r : <200xi32>
    }`;
    const counting = [...Array(200).keys()];
    expect(await run(source, [`200xi64=${counting.join(' ')}`])).toEqual([counting.map((at) => 2 * at)]);
  });

  test('a signal of a long prime length has a spectrum', async () => {
    const [length, delay] = [65_537, 40_000];
    const source = `func.func @main(%x: <${length}xf32>) -> tensor<32769xcomplex<f32>> {
      %r = hlo.fft %x, type = RFFT, length = [${length}] : (<${length}xf32>) -> tensor<32769xcomplex<f32>>
      return %r : tensor<32769xcomplex<f32>>
    }`;
    const impulse = Array.from({ length }, (_, at) => Number(at === delay));
    const [spectrum] = await run(source, [`${length}xf32=${impulse.join(' ')}`]);
    const errors = spectrum.map((value, at) => {
      const angle = (-2 * Math.PI * (((at >> 1) * delay) % length)) / length;
      return Math.abs(Number(value) - (at % 2 ? Math.sin(angle) : Math.cos(angle)));
    });
    expect(errors.length).toBe(2 * 32_769);
    expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(1e-5);
  });

  test('an index from a global chooses an element', async () => {
    const source = `util.global private mutable @at = 1 : index
      func.func @main(%x: <2xi32>) -> i32 {
        %at = util.global.load @at : index
        %doubled = hlo.add %x, %x : <2xi32>
        %r = tensor.extract %doubled[%at] : <2xi32>
        return %r : i32
      }`;
    expect(await run(source, ['2xi32=1 2'])).toEqual([[4]]);
  });

  test('an scf loop carries unsigned and complex tensors, and calls a function of an index', async () => {
    const source = `!z = tensor<?xcomplex<f32>>
      func.func @main(%x: <?xui8>, %z: !z) -> (<?xui8>, !z) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %n = tensor.dim %x, %c0 : <?xui8>
        %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %z) -> (<?xui8>, !z) {
          %step = func.call @plus_one(%i) : (index) -> <ui8>
          %next = chlo.broadcast_divide %a, %step : (<?xui8>, <ui8>) -> <?xui8>
          %square = hlo.multiply %b, %b : !z
          scf.yield %next, %square : <?xui8>, !z
        }
        return %r#0, %r#1 : <?xui8>, !z
      }
      func.func private @plus_one(%i: index) -> <ui8> {
        %c1 = arith.constant 1 : index
        %sum = arith.addi %i, %c1 : index
        %narrow = arith.index_cast %sum : index to i32
        %boxed = tensor.from_elements %narrow : <i32>
        %r = hlo.convert %boxed : (<i32>) -> <ui8>
        return %r : <ui8>
      }`;
    expect(await run(source, ['2xui8=200 9', '1xcomplex<f32>=1 1'])).toEqual([
      [100, 4],
      [-4, 0],
    ]);
  });

  test('a linalg op reads from StableHLO ops, and gives to them', async () => {
    const source = `#all = affine_map<(d0) -> (d0)>
      func.func @main(%x: <?xf32>) -> <?xf32> {
        %table = hlo.negate %x : <?xf32>
        %c0 = arith.constant 0 : index
        %size = tensor.dim %table, %c0 : <?xf32>
        %empty = tensor.empty(%size) : <?xf32>
        %halved = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel"]} outs(%empty : <?xf32>) {
        ^bb0(%old: f32):
          %i = linalg.index 0 : index
          %c2 = arith.constant 2 : index
          %half = arith.divui %i, %c2 : index
          %element = tensor.extract %table[%half] : <?xf32>
          linalg.yield %element : f32
        } -> <?xf32>
        %r = hlo.add %halved, %x : <?xf32>
        return %r : <?xf32>
      }`;
    expect(await run(source, ['4xf32=1 2 4 8'])).toEqual([[0, 1, 2, 6]]);
  });

  const SHAPES = `func.func @main(%x: <?x?xf32>, %y: <?xf32>) -> <?xf32> {
      %a = shape.shape_of %x : <?x?xf32> -> <2xindex>
      %b = shape.shape_of %y : <?xf32> -> <?xindex>
      %fits = shape.cstr_broadcastable %a, %b : <2xindex>, <?xindex>
      %r = shape.assuming %fits -> (<?xf32>) {
        %open = shape.broadcast %a, %b : <2xindex>, <?xindex> -> <?xindex>
        %both = tensor.cast %open : <?xindex> to <2xindex>
        %p = hlo.dynamic_broadcast_in_dim %x, %both, dims = [0, 1] : (<?x?xf32>, <2xindex>) -> <?x?xf32>
        %q = hlo.dynamic_broadcast_in_dim %y, %both, dims = [1] : (<?xf32>, <2xindex>) -> <?x?xf32>
        %sum = hlo.add %p, %q : <?x?xf32>
        %count = shape.num_elements %both : <2xindex> -> index
        %list = tensor.from_elements %count : <1xindex>
        %sizes = arith.index_cast %list : <1xindex> to <1xi32>
        %flat = hlo.dynamic_reshape %sum, %sizes : (<?x?xf32>, <1xi32>) -> <?xf32>
        shape.assuming_yield %flat : <?xf32>
      }
      return %r : <?xf32>
    }`;

  test('shapes are computed on the host, and checked', async () => {
    expect(await run(SHAPES, ['2x1xf32=10 20', '2xf32=1 2'])).toEqual([[11, 12, 21, 22]]);
    await expect(run(SHAPES, ['1x3xf32=0', '2xf32=0'])).rejects.toThrow("can't be broadcast");
    expect(await flowOf(SHAPES)).not.toContain('flow.tensor.load');
  });

  test('one that would misread a complex tensor is refused', async () => {
    const source = `!z = tensor<2xcomplex<f32>>
      func.func @main(%z: !z) -> tensor<1xcomplex<f32>> {
        %y = hlo.negate %z : !z
        %r = tensor.extract_slice %y[1] [1] [1] : !z to tensor<1xcomplex<f32>>
        return %r : tensor<1xcomplex<f32>>
      }`;
    await expect(run(source, [])).rejects.toThrow('tensor.extract_slice on complex numbers');
  });
});

describe('a scatter window that is partly out of bounds', () => {
  const SCATTER = `func.func @main(%x: <?xi32>, %starts: <?xi64>, %updates: <?x2xi32>) -> <?xi32> {
      %r = "hlo.scatter"(%x, %starts, %updates) ({
        ^bb0(%old: <i32>, %new: <i32>):
          hlo.return %new : <i32>
      }) {scatter_dimension_numbers = #hlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0],
        index_vector_dim = 1>} : (<?xi32>, <?xi64>, <?x2xi32>) -> <?xi32>
      return %r : <?xi32>
    }`;
  const inputs = ['6xi32=0', '5xi64=-1 2 5 4294967296 -4294967296', '5x2xi32=1 2 3 4 5 6 7 8 9 10'];

  test('loses only the elements outside', async () => {
    expect(await run(SCATTER, inputs)).toEqual([[2, 0, 3, 4, 0, 5]]);
  });

  test('is dropped whole in a module that was written for XLA', async () => {
    const source = `module attributes {mhlo.num_partitions = 1 : i32} { ${SCATTER} }`;
    expect(await run(source, inputs)).toEqual([[0, 0, 3, 4, 0, 0]]);
  });
});

test('a barrier keeps a recomputation apart, and lets sizes pass', async () => {
  const source = `func.func @main(%x: <?xf32>) -> (<?xf32>, <?xf32>, <?xi32>) {
      %size = hlo.get_dimension_size %x, dim = 0 : (<?xf32>) -> <i32>
      %y, %length = hlo.optimization_barrier %x, %size : <?xf32>, <i32>
      %first = hlo.sqrt %x : <?xf32>
      %again = hlo.sqrt %y : <?xf32>
      %shape = hlo.reshape %length : (<i32>) -> <1xi32>
      %count = hlo.dynamic_iota %shape, dim = 0 : (<1xi32>) -> <?xi32>
      return %first, %again, %count : <?xf32>, <?xf32>, <?xi32>
    }`;
  expect((await run(source, ['2xf32=4 9'])).flat()).toEqual([2, 3, 2, 3, 0, 1]);
  const flow = await flowOf(source);
  expect(flow).toContain('util.optimization_barrier');
  expect(flow).not.toContain('flow.tensor.load');
});

describe("a composite that names PyTorch's attention", () => {
  /** Its decomposition gives the queries, which shows when it has run. */
  function attend(attributes: string, ...inputs: string[]): Promise<number[][]> {
    const types = inputs.map((input) => `<${input.split('=')[0]}>`);
    const signature = `(${types.map((type, at) => `%${at}: ${type}`)}) -> ${types[0]}`;
    const source = `func.func @main${signature} {
        %r = hlo.composite "torch.scaled_dot_product_attention" ${types.map((_, at) => `%${at}`)}
          {composite_attributes = {${attributes}}, decomposition = @fallback} : (${types}) -> ${types[0]}
        return %r : ${types[0]}
      }
      func.func private @fallback${signature} { return %0 : ${types[0]} }`;
    return run(source, inputs);
  }

  const PLAIN = ['2x1xf32=5 7', '2x1xf32=0', '2x1xf32=4 8'];

  test('is causal, masked or grouped', async () => {
    expect(await attend('is_causal = true, enable_gqa = false, scale = 0.5 : f32', ...PLAIN)).toEqual([[4, 6]]);
    expect(await attend('is_causal = false, enable_gqa = false', ...PLAIN, '2x2xi1=0 1 0 0')).toEqual([[8, 0]]);
    const grouped = ['4x1x1xf32=1', '2x1x1xf32=1', '2x1x1xf32=3 9'];
    expect(await attend('is_causal = false, enable_gqa = true', ...grouped)).toEqual([[3, 3, 9, 9]]);
  });

  test('runs its decomposition if it has an attribute that is not known', async () => {
    expect(await attend('is_causal = false, enable_gqa = false, dropout_p = 0.5', ...PLAIN)).toEqual([[5, 7]]);
  });
});

describe('the rarer ops', () => {
  /** One op on `%0`, `%1` and so on, whose types are those of `inputs`. */
  function apply(op: string, inputs: readonly string[], ...results: string[]): Promise<number[][]> {
    const types = inputs.map((input) => `<${input.split('=')[0]}>`);
    const [names, outputs] = [results.map((_, at) => `%r${at}`), results.map((type) => `<${type}>`)];
    const source = `func.func @main(${types.map((type, at) => `%${at}: ${type}`)}) -> (${outputs}) {
      ${names} = ${op} : (${types}) -> (${outputs})
      return ${names} : ${outputs}
    }`;
    return run(source, inputs);
  }

  const ragged = (numbers: string): string =>
    `"chlo.ragged_dot"(%0, %1, %2) {ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], ${numbers}>}`;
  const GRID = '2x3xf32=1 2 3 4 5 6';

  test.each<[string, string[], string, number[]]>([
    ['hlo.einsum %0, %1, config = "ab,a->b"', [GRID, '2xf32=1 10'], '3xf32', [41, 52, 63]],
    ['hlo.exp2 %0', ['4xf32=-149 3 127 128'], '4xf32', [2 ** -149, 8, 2 ** 127, Infinity]],
    ['hlo.log2 %0', ['4xf64=0 8 536870912 -1'], '4xf64', [-Infinity, 3, 29, NaN]],
    // The second is a hair above a tie, which rounding to f64 first would lose.
    [
      'hlo.fma %0, %1, %2',
      ['3xf32=4097 4097 inf', '3xf32=4097 4097 2', '3xf32=-16785408 1e-30 1'],
      '3xf32',
      [1, 16785410, Infinity],
    ],
    [
      'hlo.fma %0, %1, %2',
      ['4xf64=134217729 0.1 inf -0', '4xf64=134217729 10 2 1', '4xf64=-18014398777917440 -1 1 -0'],
      '4xf64',
      [1, 2 ** -54, Infinity, -0],
    ],
    ['hlo.unary_einsum %0, config = "ab->a"', [GRID], '2xf32', [6, 15]],
    ['"hlo.torch_index_select"(%0, %1) {dim = -1, batch_dims = 1}', [GRID, '2x2xi32=2 0 1 9'], '2x2xf32', [3, 1, 5, 6]],
    ['hlo.set_dimension_size %0, %1, dim = 1', [GRID, 'i32=2'], '2x?xf32', [1, 2, 4, 5]],
    [
      ragged('rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]'),
      ['4x1xf32=1 2 3 4', '3x1x1xf32=10 100 1000', '3xi32=1 0 2'],
      '4x1xf32',
      [10, 2000, 3000, 0],
    ],
    [
      ragged('rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]'),
      [GRID, '3x1xf32=1 10 100', '2xi32=2 1'],
      '2x2x1xf32',
      [21, 54, 300, 600],
    ],
  ])('%s', async (op, inputs, result, expected) => {
    expect(await apply(op, inputs, result)).toEqual([expected]);
  });

  test('chlo.scan runs backwards along an axis', async () => {
    const op = `chlo.scan(%0) inits(%1) dimension=1 attributes {is_reverse = true} {
      ^bb0(%x: <2xf32>, %total: <2xf32>):
        %sum = hlo.add %x, %total : <2xf32>
        hlo.return %total, %sum : <2xf32>, <2xf32>
      }`;
    expect(await apply(op, [GRID, '2xf32=0 10'], '2x3xf32', '2xf32')).toEqual([
      [5, 3, 0, 21, 16, 10],
      [6, 25],
    ]);
  });

  test('rng draws from its distribution', async () => {
    const draw = async (distribution: string, type: string): Promise<number[]> => {
      const op = `hlo.rng %0, %1, %2, distribution = ${distribution}`;
      return (await apply(op, [`${type}=2`, `${type}=5`, '1xi64=4000'], `?x${type}`))[0];
    };
    const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;
    expect(new Set(await draw('UNIFORM', 'i32'))).toEqual(new Set([2, 3, 4]));
    const uniform = await draw('UNIFORM', 'bf16');
    expect(uniform.filter((x) => x >= 2 && x < 5)).toHaveLength(4000);
    expect(mean(uniform)).toBeCloseTo(3.5, 1);
    const normal = await draw('NORMAL', 'f32');
    expect(mean(normal)).toBeCloseTo(2, 0);
    expect(Math.sqrt(mean(normal.map((x) => (x - 2) ** 2)))).toBeCloseTo(5, 0);
  });

  test('an initializer may draw at random', async () => {
    const source = `util.global private @weights : <8xf32>
      util.initializer {
        %low = hlo.constant dense<1.0> : <f32>
        %high = hlo.constant dense<2.0> : <f32>
        %shape = hlo.constant dense<8> : <1xi64>
        %drawn = hlo.rng %low, %high, %shape, distribution = UNIFORM : (<f32>, <f32>, <1xi64>) -> <8xf32>
        util.global.store %drawn, @weights : <8xf32>
        util.return
      }
      func.func @main() -> <8xf32> {
        %r = util.global.load @weights : <8xf32>
        return %r : <8xf32>
      }`;
    const [weights] = await run(source, []);
    expect(new Set(weights.filter((x) => x >= 1 && x < 2)).size).toBe(8);
  });
});
