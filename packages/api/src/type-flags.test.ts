// The flags that change element types, from each kind of source to results on both targets.
import { formatTensor, parseTensor, writeParameters } from '@weft/tensor-io';
import { describe, expect, test } from 'vitest';
import { createSession, load } from './index.ts';

const I64 = '--iree-input-demote-i64-to-i32';
const F64 = '--iree-input-demote-f64-to-f32';
const BF16 = '--iree-input-promote-bf16-to-f32';

const encoded = (source: string): Uint8Array => new TextEncoder().encode(source);

async function inputDump(source: string, flags: string[]): Promise<string> {
  return new TextDecoder().decode(await createSession([...flags, '--compile-to=input']).compile(encoded(source)));
}

async function run(source: string, flags: string[], inputs: string[], options = {}): Promise<string> {
  const session = createSession([...flags, '--verify', '--iree-hal-target-backends=wasm,vmvx']);
  const module = await session.compile(encoded(source));
  const outcomes = [];
  for (const device of ['wasm', 'vmvx']) {
    const model = await load(module, { ...options, device, poison: true });
    const results = await model.run(...inputs.map((text) => parseTensor(text))).finally(() => model.dispose());
    outcomes.push(results.map((tensor) => formatTensor(tensor)).join('; '));
  }
  expect(outcomes[1]).toBe(outcomes[0]);
  return outcomes[0];
}

/** `T` stands for the type of every value. */
function program(type: string, body: string, attributes = ''): string {
  return `func.func @main(%x: T) -> T ${attributes} {\n${body}\nreturn %y : T\n}`.replace(/\bT\b/g, type);
}

const builtin = (element: string): string => `tensor<?x${element}>`;
const torch = (element: string): string => `!torch.vtensor<[?],${element.replace('i64', 'si64')}>`;
const arith = (name: string, element: string): string => `arith.${name}${element === 'i64' ? 'i' : 'f'}`;
const ONNX = 'attributes {torch.onnx_meta.opset_version = 17 : si64}';

/** For each input type, a program that gives 1, 4, 9 for 1, 2, 3. */
const SQUARES = {
  stablehlo: (element) => program(builtin(element), '%y = stablehlo.multiply %x, %x : T'),
  mhlo_legacy: (element) => program(builtin(element), '%y = mhlo.multiply %x, %x : T'),
  stablehlo_xla: (element) =>
    program(
      builtin(element),
      `%t = stablehlo.tuple %x : tuple<T>
      %e = stablehlo.get_tuple_element %t[0] : (tuple<T>) -> T
      %y = stablehlo.multiply %e, %x : T`,
    ),
  torch: (element) => program(torch(element), '%y = torch.aten.mul.Tensor %x, %x : T, T -> T'),
  onnx: (element) => program(torch(element), '%y = torch.operator "onnx.Mul"(%x, %x) : (T, T) -> T', ONNX),
  tm_tensor: (element) =>
    program(
      `tensor<3x${element}>`,
      `%0 = tm_tensor.sort dimension(0) outs(%x : T) {
      ^bb0(%a: ${element}, %b: ${element}):
        %less = ${arith('cmp', element)} ${element === 'i64' ? 'slt' : 'olt'}, %a, %b : ${element}
        tm_tensor.yield %less : i1
      } -> T
      %y = ${arith('mul', element)} %0, %x : T`,
    ),
  none: (element) => program(builtin(element), `%y = ${arith('mul', element)} %x, %x : T`),
};

describe.each([
  [I64, 'i64', 'i32'],
  [F64, 'f64', 'f32'],
  [BF16, 'bf16', 'f32'],
])('%s', (flag, from, to) => {
  test.each(Object.keys(SQUARES))('changes the IR of %s input, and keeps the result', async (inputType) => {
    const source = SQUARES[inputType](from);
    const dump = await inputDump(source, [flag]);
    expect(await inputDump(source, [])).toContain(`x${from}>`);
    expect(dump).not.toContain(`x${from}>`);
    expect(await inputDump(source, [flag, `--iree-input-type=${inputType}`])).toBe(dump);
    expect(await run(source, [flag], [`3x${to}=1 2 3`])).toBe(`3x${to}=1 4 9`);
  });

  test('warns that the signature changes', async () => {
    const messages: string[] = [];
    const onDiagnostic = ({ severity, message }) => messages.push(`${severity}: ${message}`);
    await createSession([flag]).compile(encoded(SQUARES.stablehlo(from)), { onDiagnostic });
    expect(messages).toEqual([`warning: the signature of the public function @main changes: ${from} becomes ${to}`]);
  });

  test('reads a parameter that is stored in the old type', async () => {
    const source = `util.global private @w = #flow.parameter.named<"model"::"w"> : tensor<3x${from}>
      ${program(`tensor<3x${from}>`, '%w = util.global.load @w : T\n%y = stablehlo.add %x, %w : T')}`;
    const model = Buffer.concat(writeParameters('irpa', [['w', parseTensor(`3x${from}=10 -20 30`)]]));
    expect(await run(source, [flag], [`3x${to}=1 2 3`], { parameters: { model } })).toBe(`3x${to}=11 -18 33`);
  });
});

const binary = (type: string, op: string, constant: string): string =>
  program(`tensor<3x${type}>`, `%c = stablehlo.constant dense<${constant}> : T\n%y = stablehlo.${op} %x, %c : T`);

describe('with i64 demoted', () => {
  test.each([
    ['i64', 'minimum', '9223372036854775807', '3xi32=-5 0 2147483647', '3xi32=-5 0 2147483647'],
    ['ui64', 'minimum', '18446744073709551615', '3xui32=0 7 4294967295', '3xui32=0 7 4294967295'],
    ['ui64', 'remainder', '[3000000000, 7, 2]', '3xui32=4000000000 8 3', '3xui32=1000000000 1 1'],
    ['i64', 'shift_right_logical', '[40, 63, 1]', '3xi32=-1 -9 6', '3xi32=16777215 1 3'],
    ['i64', 'shift_right_arithmetic', '[40, 32, 1]', '3xi32=-1 9 -6', '3xi32=-1 0 -3'],
  ])('on %s, %s by %s is right', async (type, op, constant, input, output) => {
    expect(await run(binary(type, op, constant), [I64], [input])).toBe(output);
  });

  test('a constant that does not fit is refused at its line', async () => {
    await expect(inputDump(binary('i64', 'add', '[1, 5000000000, 2]'), [I64])).rejects.toThrow(
      /:[23]:\d+: error: the constant 5000000000 does not fit in i32/,
    );
  });

  test('a power keeps no i64', async () => {
    const source = program('tensor<3xi64>', '%y = stablehlo.power %x, %x : T');
    expect(await inputDump(source, [I64])).not.toContain('i64');
    expect(await run(source, [I64], ['3xi32=3 -1 -2'])).toBe('3xi32=27 -1 0');
  });

  test('a difference of unsigned arguments may be negative', async () => {
    const source = `func.func @main(%x: tensor<2xui64>) -> tensor<2xf32> {
      %signed = stablehlo.convert %x : (tensor<2xui64>) -> tensor<2xi64>
      %ten = stablehlo.constant dense<10> : tensor<2xi64>
      %difference = stablehlo.subtract %signed, %ten : tensor<2xi64>
      %y = stablehlo.convert %difference : (tensor<2xi64>) -> tensor<2xf32>
      return %y : tensor<2xf32>
    }`;
    expect(await run(source, [I64], ['2xui32=1 4000000010'])).toBe('2xf32=-9 4E+09');
  });

  test("a slice's end saturates", async () => {
    const list = '!torch.vtensor<[1],si64>';
    const source = `func.func @main(%x: T, %start: ${list}) -> T ${ONNX} {
      %end = torch.operator "onnx.Constant"() {torch.onnx.value = dense<9223372036854775807> : tensor<1xsi64>} : () -> ${list}
      %y = torch.operator "onnx.Slice"(%x, %start, %end) : (T, ${list}, ${list}) -> T
      return %y : T
    }`.replace(/\bT\b/g, torch('i64'));
    expect(await run(source, [I64], ['4xi32=1 2 3 4', '1xi32=-3'])).toBe('3xi32=2 3 4');
  });

  test.each(['THREE_FRY', 'PHILOX'])('%s gives the same bits', async (algorithm) => {
    const source = `func.func @main(%state: tensor<4xui32>) -> (tensor<4xui32>, tensor<5xui32>) {
      %next, %bits = stablehlo.rng_bit_generator %state, algorithm = ${algorithm}
        : (tensor<4xui32>) -> (tensor<4xui32>, tensor<5xui32>)
      return %next, %bits : tensor<4xui32>, tensor<5xui32>
    }`;
    const state = ['4xui32=3000000000 17 4294967295 9'];
    expect(await run(source, [I64], state)).toBe(await run(source, [], state));
  });

  test('an argument is still updated in place', async () => {
    const source = `func.func @main(%x: tensor<2xi64>) -> (tensor<2xi64> {weft.mutates = 0 : i64}) {
      %y = stablehlo.add %x, %x : tensor<2xi64>
      return %y : tensor<2xi64>
    }`;
    const model = await load(await createSession([I64]).compile(encoded(source)));
    const data = Int32Array.of(3, -4);
    await model.run(data).finally(() => model.dispose());
    expect([...data]).toEqual([6, -8]);
  });
});

describe.each([
  ['f64', [I64, F64]],
  ['bf16', [BF16]],
])('the total order of %s becomes that of f32', (element, flags) => {
  const type = `tensor<5x${element}>`;
  const inputs = ['5xf32=1.002 0 1.001 -0 -1.001'];

  test.each([
    [
      'in a sort',
      `%y = "stablehlo.sort"(%x) ({
      ^bb0(%a: tensor<${element}>, %b: tensor<${element}>):
        %less = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<${element}>, tensor<${element}>) -> tensor<i1>
        stablehlo.return %less : tensor<i1>
      }) {dimension = 0 : i64} : (T) -> T`,
      '5xf32=-1.001 -0 0 1.001 1.002',
    ],
    ['in top-k', '%y, %places = chlo.top_k(%x, k = 5) : T -> (T, tensor<5xi32>)', '5xf32=1.002 1.001 0 -0 -1.001'],
    [
      'beside a constant',
      `%c = stablehlo.constant dense<-1.0> : T
      %less = stablehlo.compare LT, %x, %c, TOTALORDER : (T, T) -> tensor<5xi1>
      %y = stablehlo.convert %less : (tensor<5xi1>) -> T`,
      '5xf32=0 0 0 0 1',
    ],
  ])('%s', async (_, body, expected) => {
    expect(await inputDump(program(type, body), flags)).not.toMatch(/: (f64|i64|bf16)/);
    expect(await run(program(type, body), flags, inputs)).toBe(expected);
  });
});

test('with f64 demoted, complex numbers are complex<f32>', async () => {
  const source = SQUARES.stablehlo('complex<f64>');
  const expected = formatTensor(parseTensor('1xcomplex<f32>=-3 4'));
  expect(await run(source, [F64], ['1xcomplex<f32>=1 2'])).toBe(expected);
});

test.each([
  ['stablehlo', 'torch', 'stablehlo'],
  ['stablehlo_xla', 'none', 'stablehlo_xla'],
  ['torch', 'mhlo_legacy', 'torch'],
  ['onnx', 'torch', 'onnx'],
  ['tm_tensor', 'stablehlo', 'tm_tensor'],
])('%s input that is named as %s is refused', async (actual, named, found) => {
  await expect(inputDump(SQUARES[actual]('f64'), [`--iree-input-type=${named}`])).rejects.toThrow(
    `--iree-input-type is ${named}, but the module holds ${found}\n`,
  );
});

describe('a pass that is run by name', () => {
  const PIPELINE = 'builtin.module(iree-input-conversion-demote-f32-to-f16)';

  test('converts the executables of a flow dump, and warns only of the entry point', async () => {
    const dump = await createSession(['--compile-to=flow']).compile(encoded(SQUARES.stablehlo('f32')));
    const warnings = [];
    const onDiagnostic = (warning) => warnings.push(warning);
    const output = await createSession(['--verify']).runPipeline(dump, PIPELINE, { onDiagnostic });
    expect(new TextDecoder().decode(output)).not.toContain('f32');
    expect(warnings).toHaveLength(1);
  });

  test.each([
    ['stablehlo.bitcast_convert %x : (T) -> tensor<i32>', "'stablehlo.bitcast_convert' depends on the width of f32"],
    ['stablehlo.complex %x, %x : tensor<complex<f32>>', "f32 can't become f16 here: 'stablehlo.complex'"],
  ])('refuses %s', async (op, message) => {
    const source = encoded(program('tensor<f32>', `%0 = ${op}\n%y = stablehlo.abs %x : T`));
    await expect(createSession([]).runPipeline(source, PIPELINE)).rejects.toThrow(message);
  });
});
