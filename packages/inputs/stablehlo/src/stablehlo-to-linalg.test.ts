import { stablehloDialects } from '@weft/dialect-stablehlo';
import { standardDialects } from '@weft/dialect-standard';
import { Interpreter } from '@weft/interpreter';
import { parse, print, runPasses, verify, type Operation } from '@weft/ir-core';
import { tensorFromValues, tensorToNumbers, type ElementType, type Scalar, type Tensor } from '@weft/module-format';
import { describe, expect, test } from 'vitest';
import { stablehloToLinalg } from './stablehlo-to-linalg.ts';

/** `<2xf32>` is short for `tensor<2xf32>`, and `hlo.` for `stablehlo.`. */
async function convert(source: string): Promise<Operation> {
  const text = source.replace(/(?<![\w.])<(?=[\w?]+>)/g, 'tensor<').replace(/\bhlo\./g, 'stablehlo.');
  const module = parse(text, [...standardDialects, ...stablehloDialects]);
  verify(module);
  await runPasses(module, [stablehloToLinalg], { verifyEach: true });
  return module;
}

/** `type` is as in `2x3xf32`. */
function given(type: string, ...values: Scalar[]): Tensor {
  const parts = type.split('x');
  return tensorFromValues(parts.at(-1) as ElementType, parts.slice(0, -1).map(Number), values);
}

function run(module: Operation, ...inputs: Tensor[]): number[][] {
  return new Interpreter(module).run('main', inputs).map(tensorToNumbers);
}

/** Runs one op, whose operands are `%0`, `%1` and so on. */
async function apply(op: string, inputs: Tensor[], ...results: string[]): Promise<number[][]> {
  const types = inputs.map(({ shape, type }) => `<${[...shape, type].join('x')}>`);
  const resultTypes = results.map((type) => `<${type}>`).join(', ');
  const names = results.map((_, at) => `%r${at}`).join(', ');
  const module =
    await convert(`func.func @main(${types.map((type, at) => `%${at}: ${type}`).join(', ')}) -> (${resultTypes}) {
    ${names} = ${op} : (${types.join(', ')}) -> (${resultTypes})
    return ${names} : ${resultTypes}
  }`);
  return run(module, ...inputs);
}

const ADD = '({ ^bb0(%a: <f32>, %b: <f32>): %c = hlo.add %a, %b : <f32> hlo.return %c : <f32> })';
const GRID = given('3x3xf32', 1, 2, 3, 4, 5, 6, 7, 8, 9);
const MIN = -(2 ** 31);

describe('elementwise ops', () => {
  test.each<[string, string, number[], number[], number[]]>([
    ['hlo.divide', 'i32', [7, -7, 1, MIN], [2, 2, 0, -1], [3, -3, -1, MIN]],
    ['hlo.remainder', 'i32', [7, -7, 5, MIN], [2, 2, 0, -1], [1, -1, 5, 0]],
    ['hlo.divide', 'ui8', [200, 1], [3, 0], [66, 255]],
    ['hlo.shift_right_arithmetic', 'i8', [-128, -128, 64], [1, 9, -1], [-64, -1, 0]],
    ['hlo.power', 'i32', [3, -1, 2, 0], [4, -3, -1, 0], [81, -1, 0, 1]],
    ['hlo.power', 'f32', [-2, -2, NaN], [3, 0.5, 0], [-8, NaN, 1]],
    ['hlo.maximum', 'f32', [NaN, 1, -0], [1, NaN, 0], [NaN, NaN, 0]],
    ['hlo.add', 'i1', [1, 1, 0], [1, 0, 0], [1, 1, 0]],
    ['chlo.mulhi', 'i32', [2 ** 30, -1], [12, 1], [3, -1]],
    ['chlo.mulhi', 'i64', [2 ** 52 + 2 ** 31, -(2 ** 40)], [2 ** 40, 2 ** 40], [2 ** 28 + 2 ** 7, -(2 ** 16)]],
  ])('%s on %s', async (name, element, lhs, rhs, expected) => {
    const type = `${lhs.length}x${element}`;
    expect(await apply(`"${name}"(%0, %1)`, [given(type, ...lhs), given(type, ...rhs)], type)).toEqual([expected]);
  });

  test('a CHLO op broadcasts its operands', async () => {
    const [row, scalar] = [given('3xf32', 1, 5, 9), given('f32', 5)];
    const op = 'chlo.broadcast_subtract %0, %1';
    expect(await apply(op, [row, scalar], '3xf32')).toEqual([[-4, 0, 4]]);
    expect(await apply(op, [row, GRID], '3x3xf32')).toEqual([[0, 3, 6, -3, 0, 3, -6, -3, 0]]);
    const down = `${op} {broadcast_dimensions = array<i64: 0>}`;
    expect(await apply(down, [GRID, row], '3x3xf32')).toEqual([[0, 1, 2, -1, 0, 1, -2, -1, 0]]);
    const less = 'chlo.broadcast_compare %0, %1 {comparison_direction = #chlo<comparison_direction LT>}';
    expect(await apply(less, [row, scalar], '3xi1')).toEqual([[1, 0, 0]]);
  });

  test('a complex number converts to a real type by its real part', async () => {
    const module = await convert(`func.func @main(%re: <2xf32>, %im: <2xf32>) -> <2xi1> {
      %z = hlo.complex %re, %im : tensor<2xcomplex<f32>>
      %r = hlo.convert %z : (tensor<2xcomplex<f32>>) -> <2xi1>
      return %r : <2xi1>
    }`);
    expect(run(module, given('2xf32', 0, 1), given('2xf32', 1, 0))).toEqual([[0, 1]]);
  });

  test('a total order tells the zeros apart, and puts NaN last', async () => {
    const inputs = [given('2xf32', -0, Infinity), given('2xf32', 0, NaN)];
    expect(await apply('hlo.compare LT, %0, %1, TOTALORDER', inputs, '2xi1')).toEqual([[1, 1]]);
    expect(await apply('hlo.compare LT, %0, %1, FLOAT', inputs, '2xi1')).toEqual([[0, 0]]);
  });

  test('a float converts to an integer by saturating', async () => {
    expect(await apply('hlo.convert %0', [given('4xf32', -3.9, 300, NaN, 7.9)], '4xui8')).toEqual([[0, 255, 0, 7]]);
  });
});

describe('gather and scatter', () => {
  const starts = given('3x2xi32', 0, 1, 2, 0, -5, 9);

  test('gather clamps a window as a whole', async () => {
    const op = `"hlo.gather"(%0, %1) {slice_sizes = array<i64: 2, 1>, dimension_numbers = #hlo.gather<offset_dims = [1],
      collapsed_slice_dims = [1], start_index_map = [0, 1], index_vector_dim = 1>}`;
    expect(await apply(op, [GRID, starts], '3x2xf32')).toEqual([[2, 5, 4, 7, 3, 6]]);
  });

  test('gather refuses to take elements from a dimension that turns out empty', async () => {
    const module = await convert(`func.func @main(%x: <?xf32>, %at: <?x1xi32>) -> <?xf32> {
      %y = "hlo.gather"(%x, %at) {slice_sizes = array<i64: 1>, dimension_numbers = #hlo.gather<collapsed_slice_dims = [0],
        start_index_map = [0], index_vector_dim = 1>} : (<?xf32>, <?x1xi32>) -> <?xf32>
      return %y : <?xf32>
    }`);
    expect(() => run(module, given('0xf32'), given('2x1xi32', 0, 0))).toThrow('is empty, so no index is in range');
    expect(run(module, given('0xf32'), given('0x1xi32'))).toEqual([[]]);
  });

  test('gather pairs batching dimensions', async () => {
    const op = `"hlo.gather"(%0, %1) {slice_sizes = array<i64: 1, 1>, dimension_numbers = #hlo.gather<
      collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [1], start_index_map = [1],
      index_vector_dim = 2>}`;
    expect(await apply(op, [GRID, given('2x3xui32', 2, 1, 0, 0, 0, 2 ** 32 - 1)], '2x3xf32')).toEqual([
      [3, 5, 7, 1, 4, 9],
    ]);
  });

  test('scatter drops the elements of a window that are out of bounds', async () => {
    const op = `"hlo.scatter"(%0, %1, %2) ${ADD} {scatter_dimension_numbers = #hlo.scatter<update_window_dims = [1],
      inserted_window_dims = [1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 1>}`;
    const updates = given('3x2xf32', 10, 20, 30, 40, 50, 60);
    expect(await apply(op, [GRID, starts, updates], '3x3xf32')).toEqual([[1, 12, 3, 4, 25, 6, 37, 8, 9]]);
  });

  test('scatter combines the updates that meet', async () => {
    const op = `"hlo.scatter"(%0, %1, %2) ${ADD} {scatter_dimension_numbers = #hlo.scatter<inserted_window_dims = [0],
      scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}`;
    const inputs = [given('2xf32', 1, 2), given('4xi64', 1, 2 ** 32, 1, -1), given('4xf32', 10, 20, 30, 40)];
    expect(await apply(op, inputs, '2xf32')).toEqual([[1, 42]]);
  });
});

describe('windows and order', () => {
  test('reduce_window pads, dilates and strides', async () => {
    const op = `"hlo.reduce_window"(%0, %1) ${ADD} {window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 1>,
      window_dilations = array<i64: 1, 2>, padding = dense<[[0, 1], [1, 0]]> : <2x2xi64>}`;
    expect(await apply(op, [GRID, given('f32', 0)], '2x2xf32')).toEqual([[7, 14, 8, 16]]);
  });

  test('a convolution reads its layout, groups and reversal', async () => {
    const op = `hlo.convolution(%0, %1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, 0, f], window = {pad = [[0, 1]], reverse = [true]}
      {batch_group_count = 1 : i64, feature_group_count = 2 : i64}`;
    const inputs = [given('1x2x2xf32', 1, 2, 3, 4), given('2x1x2xf32', 10, 1, 100, 1)];
    expect(await apply(op, inputs, '1x2x2xf32')).toEqual([[21, 403, 2, 4]]);
  });

  test('sort is stable, and hands its comparator the inputs in pairs', async () => {
    const op = `"hlo.sort"(%0, %1) ({ ^bb0(%a: <f32>, %b: <f32>, %c: <i32>, %d: <i32>):
      %e = hlo.compare GT, %c, %d : (<i32>, <i32>) -> <i1> hlo.return %e : <i1> })`;
    const [values] = await apply(op, [given('4xf32', 1, 2, 3, 4), given('4xi32', 0, 5, 0, 5)], '4xf32', '4xi32');
    expect(values).toEqual([2, 4, 1, 3]);
  });

  test('batch norm, and its gradient', async () => {
    const attributes = '{epsilon = 0.0 : f32, feature_index = 1 : i64}';
    const [x, scale] = [given('4x1xf32', 0, 0, 4, 4), given('1xf32', 6)];
    const results = ['4x1xf32', '1xf32', '1xf32'];
    const forward = await apply(
      `"hlo.batch_norm_training"(%0, %1, %2) ${attributes}`,
      [x, scale, given('1xf32', 1)],
      ...results,
    );
    expect(forward).toEqual([[-5, -5, 7, 7], [2], [4]]);
    const inputs = [x, scale, given('1xf32', 2), given('1xf32', 4), given('4x1xf32', 4, 0, 0, 0)];
    expect(await apply(`"hlo.batch_norm_grad"(%0, %1, %2, %3, %4) ${attributes}`, inputs, ...results)).toEqual([
      [6, -6, 0, 0],
      [-4],
      [4],
    ]);
  });
});

// The first block for a key and a counter of zero is each generator's published test vector.
test.each([
  ['THREE_FRY', [0x6b200159, 0x99ba4efe]],
  ['PHILOX', [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8]],
])('rng_bit_generator with %s', async (algorithm, bits) => {
  const op = `hlo.rng_bit_generator %0, algorithm = ${algorithm}`;
  expect(await apply(op, [given('2xui64', 0, 0)], '2xui64', `${bits.length}xui32`)).toEqual([[0, 1], bits]);
});

describe('while', () => {
  /** Sums the counter's values. The step is added in a callee, as in JAX. */
  const summing = (condition: string, step: number): string => `
    func.func @main(%start: <i32>, %limit: <i32>) -> (<i32>, <i32>) {
      %zero = hlo.constant dense<0> : <i32>
      %r:3 = hlo.while(%i = %start, %n = %limit, %sum = %zero) : <i32>, <i32>, <i32> cond {
        %go = hlo.compare ${condition} : (<i32>, <i32>) -> <i1>
        hlo.return %go : <i1>
      } do {
        %next = func.call @step(%i) : (<i32>) -> <i32>
        %total = hlo.add %sum, %i : <i32>
        hlo.return %next, %n, %total : <i32>, <i32>, <i32>
      }
      return %r#0, %r#2 : <i32>, <i32>
    }
    func.func private @step(%i: <i32>) -> <i32> {
      %step = hlo.constant dense<${step}> : <i32>
      %next = hlo.add %step, %i : <i32>
      return %next : <i32>
    }`;

  test.each([
    ['LT, %i, %n', 3, 1, 10, 'scf.for', [10, 12]],
    ['LT, %i, %n', 1, 4, -4, 'scf.for', [4, 0]],
    ['LE, %i, %n', 3, 1, 10, 'scf.for', [13, 22]],
    ['GT, %n, %i', 2, -3, 2, 'scf.for', [3, -3]],
    ['GE, %i, %n', -2, 6, 2, 'scf.for', [0, 12]],
    ['NE, %i, %n', 2, 0, 6, 'scf.while', [6, 6]],
  ])('%s by %i from %i to %i is an %s', async (condition, step, start, limit, form, expected) => {
    const module = await convert(summing(condition, step));
    expect(print(module)).toContain(form);
    expect(run(module, given('i32', start), given('i32', limit)).flat()).toEqual(expected);
  });

  test.each([
    ['LT, %i, %n', 3, 2 ** 31 - 2, 2 ** 31 - 1],
    ['GE, %i, %n', -1, MIN + 1, MIN],
  ])('%s by %i from %i to %i would wrap around, and is refused', async (condition, step, start, limit) => {
    const module = await convert(summing(condition, step));
    expect(() => run(module, given('i32', start), given('i32', limit))).toThrow('i32 counter overflows');
  });

  test('a counter that starts more than 2^63 beyond its limit takes no turn', async () => {
    const module = await convert(summing('LE, %i, %n', 1).replaceAll('i32', 'i64'));
    const [start, limit] = [2n ** 63n - 1n, -(2n ** 63n) + 2n];
    expect(run(module, given('i64', start), given('i64', limit))[1]).toEqual([0]);
  });

  test('a short loop of elementwise work is one kernel', async () => {
    const module = await convert(`func.func @main(%x: <2xi32>, %y: <2xi32>) -> (<2xi32>, <2xi32>, <i32>) {
      %zero = hlo.constant dense<0> : <i32>
      %one = hlo.constant dense<1> : <i32>
      %five = hlo.constant dense<5> : <i32>
      %r:3 = hlo.while(%a = %x, %b = %y, %i = %zero) : <2xi32>, <2xi32>, <i32> cond {
        %go = hlo.compare LT, %i, %five : (<i32>, <i32>) -> <i1>
        hlo.return %go : <i1>
      } do {
        %sum = hlo.add %a, %b : <2xi32>
        %next = hlo.add %i, %one : <i32>
        hlo.return %b, %sum, %next : <2xi32>, <2xi32>, <i32>
      }
      return %r#0, %r#1, %r#2 : <2xi32>, <2xi32>, <i32>
    }`);
    expect(print(module).match(/linalg.generic|scf\./g)).toEqual(['linalg.generic']);
    expect(run(module, given('2xi32', 0, 2), given('2xi32', 1, 1))).toEqual([[5, 11], [8, 18], [5]]);
  });

  test('a scan over a symbolic length reads nothing back', async () => {
    const module = await convert(`func.func @main(%x: <?xf32>, %first: <1xf32>) -> <1xf32> {
      %zero = hlo.constant dense<0> : <i32>
      %one = hlo.constant dense<1> : <i32>
      %n = hlo.get_dimension_size %x, dim = 0 : (<?xf32>) -> <i32>
      %r:2 = hlo.while(%i = %zero, %product = %first) : <i32>, <1xf32> cond {
        %go = hlo.compare LT, %i, %n : (<i32>, <i32>) -> <i1>
        hlo.return %go : <i1>
      } do {
        %item = hlo.dynamic_slice %x, %i, sizes = [1] : (<?xf32>, <i32>) -> <1xf32>
        %updated = hlo.multiply %product, %item : <1xf32>
        %next = hlo.add %i, %one : <i32>
        hlo.return %next, %updated : <i32>, <1xf32>
      }
      return %r#1 : <1xf32>
    }`);
    expect(print(module)).not.toContain('tensor.extract ');
    expect(run(module, given('3xf32', 2, 3, 4), given('1xf32', 5))).toEqual([[120]]);
  });
});

test('a generator state of 32-bit words has the high word of its counter first', async () => {
  const op = 'hlo.rng_bit_generator %0, algorithm = THREE_FRY';
  const [next, bits] = await apply(op, [given('4xui32', 1, 2, 3, 4)], '4xui32', '8xui32');
  const wide = await apply(op, [given('2xui64', 2n ** 33n + 1n, 3n * 2n ** 32n + 4n)], '2xui64', '8xui32');
  expect([next, bits]).toEqual([[1, 2, 3, 8], wide[1]]);
});

test('case takes its last branch for an index out of range', async () => {
  const module = await convert(`func.func @main(%index: <i32>, %a: <f32>, %b: <f32>) -> <f32> {
    %r = "hlo.case"(%index) ({ hlo.return %a : <f32> }, { hlo.return %b : <f32> }) : (<i32>) -> <f32>
    return %r : <f32>
  }`);
  const taken = [0, 1, 2, -1].map((index) => run(module, given('i32', index), given('f32', 10), given('f32', 20)));
  expect(taken.flat(2)).toEqual([10, 20, 20, 20]);
});

test.for([
  ["result['logits']", 'logits'],
  ["result['params']['w']", "params['w']"],
  ["result['present.0.key']", 'present.0.key'],
  ['result.cache[1]', 'cache[1]'],
  ["['logits']", 'logits'],
  ["result[0]['w']", "result[0]['w']"],
  ['result', 'result'],
])('the result that JAX calls %s is named %s', async ([path, name]) => {
  const module = await convert(
    `func.func @main(%x: <f32>) -> (<f32> {jax.result_info = "${path}"}) { return %x : <f32> }`,
  );
  expect(print(module)).toContain(`weft.name = "${name}"`);
});

describe('an export with symbolic shapes', () => {
  const source = `
    func.func public @main(%x: <?xf32> {tf.aliasing_output = 0 : i32}) -> (<?xf32> {jax.result_info = "result['sums']"}) {
      %two = hlo.constant dense<2> : <i32>
      %n = hlo.get_dimension_size %x, dim = 0 : (<?xf32>) -> <i32>
      %ok = hlo.compare GE, %n, %two : (<i32>, <i32>) -> <i1>
      hlo.custom_call @shape_assertion(%ok, %n) {error_message = "n is {0}"} : (<i1>, <i32>) -> ()
      %y = call @_wrapped_jax_export_main(%n, %x) : (<i32>, <?xf32>) -> <?xf32>
      return %y : <?xf32>
    }
    func.func private @_wrapped_jax_export_main(%n: <i32>, %x: <?xf32> loc("samples")) -> <?xf32> {
      %zero = hlo.constant dense<0.0> : <f32>
      %none = hlo.constant dense<0> : <1xi32>
      %one = hlo.constant dense<1> : <1xi32>
      %size = hlo.reshape %n : (<i32>) -> <1xi32>
      %low = hlo.subtract %size, %one : <1xi32>
      %edges = hlo.concatenate %low, %none, dim = 0 : (<1xi32>, <1xi32>) -> <2xi32>
      %padding = hlo.reshape %edges : (<2xi32>) -> <1x2xi32>
      %y = hlo.custom_call @stablehlo.dynamic_reduce_window(%x, %zero, %size, %one, %one, %one, %padding)
        {called_computations = [@reducer]} : (<?xf32>, <f32>, <1xi32>, <1xi32>, <1xi32>, <1xi32>, <1x2xi32>) -> <?xf32>
      return %y : <?xf32>
    }
    func.func @reducer(%a: <f32>, %b: <f32>) -> <f32> {
      %c = hlo.add %a, %b : <f32>
      return %c : <f32>
    }`;

  test('becomes one function, with its names, in which a cumulative window is a scan', async () => {
    const module = await convert(source);
    expect(module.body.operations).toHaveLength(1);
    for (const part of ['"samples"', '"sums"', 'tf.aliasing_output', 'iree_linalg_ext.scan'])
      expect(print(module)).toContain(part);
    expect(run(module, given('3xf32', 1, 2, 3))).toEqual([[1, 3, 6]]);
  });

  test('keeps its shape assertions', async () => {
    const module = await convert(source);
    expect(() => run(module, given('1xf32', 1))).toThrow('n is 1');
  });
});

test.each([
  ['subtract', -4, false],
  ['add', -2, true],
])('a floor division of sizes is recognised by what it computes: %s', async (adjustment, expected, testsSigns) => {
  const module = await convert(`func.func @main(%x: <?xf32>) -> <i32> {
      %two = hlo.constant dense<2> : <i32>
      %n = hlo.get_dimension_size %x, dim = 0 : (<?xf32>) -> <i32>
      %minus = hlo.negate %n : <i32>
      %r = call @floor_divide(%minus, %two) : (<i32>, <i32>) -> <i32>
      return %r : <i32>
    }
    func.func private @floor_divide(%a: <i32>, %b: <i32>) -> <i32> {
      %zero = hlo.constant dense<0> : <i32>
      %one = hlo.constant dense<1> : <i32>
      %quotient = hlo.divide %a, %b : <i32>
      %rest = hlo.remainder %a, %b : <i32>
      %sa = hlo.sign %a : <i32>
      %sb = hlo.sign %b : <i32>
      %opposed = hlo.compare NE, %sa, %sb : (<i32>, <i32>) -> <i1>
      %inexact = hlo.compare NE, %rest, %zero : (<i32>, <i32>) -> <i1>
      %both = hlo.and %opposed, %inexact : <i1>
      %adjusted = hlo.${adjustment} %quotient, %one : <i32>
      %r = hlo.select %both, %adjusted, %quotient : <i1>, <i32>
      return %r : <i32>
    }`);
  expect(run(module, given('7xf32', 0, 0, 0, 0, 0, 0, 0))).toEqual([[expected]]);
  expect(print(module).includes('arith.minsi')).toBe(testsSigns);
});

test('a collective is the identity on one device, and is refused on more', async () => {
  const sum = (devices: string, count: number): Promise<number[][]> =>
    apply(
      `"hlo.all_reduce"(%0) ${ADD} {replica_groups = dense<[[${devices}]]> : <1x${count}xi64>}`,
      [given('f32', 7)],
      'f32',
    );
  expect(await sum('0', 1)).toEqual([[7]]);
  await expect(sum('0, 1', 2)).rejects.toThrow('stablehlo.all_reduce across several devices');
});

describe('refusals', () => {
  test('all that is unsupported is listed at once', async () => {
    const converted = convert(`func.func @main(%x: <2xf32>) -> <2xf32> {
      %a = hlo.custom_call @my_kernel(%x) : (<2xf32>) -> <2xf32> loc("solve.py":4:1)
      %b = hlo.custom_call @my_kernel(%a) : (<2xf32>) -> <2xf32>
      %c = "hlo.infeed"(%b) : (<2xf32>) -> <2xf32> loc("data.py":9:1)
      %d = hlo.convert %c : (<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
      %e = call @main(%c) : (<2xf32>) -> <2xf32>
      return %e : <2xf32>
    }`);
    for (const line of [
      '4 operations are not supported',
      'stablehlo.custom_call @my_kernel (2 uses, first from solve.py:4)',
      'stablehlo.infeed (1 use, from data.py:9)',
      'stablehlo.convert on quantised types',
      'a recursive call to @main',
      'note: pass the data as an argument',
    ])
      await expect(converted).rejects.toThrow(line);
  });

  test.each([
    ['@mhlo.topk(%0)', "needs the attribute 'k'"],
    ['@stablehlo.dynamic_top_k(%0)', 'needs 2 operands, but has 1'],
    ['@Sharding(%0)', 'where tensor<3xi32> is declared'],
  ])('a malformed %s', async (call, message) => {
    await expect(apply(`hlo.custom_call ${call}`, [GRID], '3xi32')).rejects.toThrow(message);
  });
});
