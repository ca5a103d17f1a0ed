// Whole programs in the torch dialect and in tm_tensor: what surrounds the ops, from source to results on wasm.
import { formatTensor, parseTensor } from '@weft/tensor-io';
import { describe, expect, test } from 'vitest';
import { compile, createSession } from './index.ts';

/** `<[2],f32>` is short for `!torch.vtensor<[2],f32>`, `V` for a dynamic vector, and `!int` for `!torch.int`. */
function expanded(source: string): string {
  return source
    .replace(/\bV\b/g, '<[?],f32>')
    .replace(/(?<!\w)<\[/g, '!torch.vtensor<[')
    .replace(/!(int|bool|float|list)\b/g, '!torch.$1');
}

/** The results of each call, or why it failed. */
async function calls(source: string, inputs: string[][], flags: string[] = []): Promise<string[]> {
  const model = await compile(expanded(source), { flags, poison: true });
  const outcomes = [];
  for (const texts of inputs) {
    const results = model.run(...texts.map((text) => parseTensor(text)));
    outcomes.push(await results.then((tensors) => tensors.map((tensor) => formatTensor(tensor)).join('; '), String));
  }
  await model.dispose();
  return outcomes;
}

const PRODUCT = `func.func @main(%a: V, %b: V) -> V {
  %0 = torch.aten.mul.Tensor %a, %b : V, V -> V
  return %0 : V
}`;
const ONNX_PRODUCT = `func.func @main(%a: V, %b: V) -> V attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %0 = torch.operator "onnx.Mul"(%a, %b) : (V, V) -> V
  return %0 : V
}`;

describe.each([
  ['torch', PRODUCT],
  ['onnx', ONNX_PRODUCT],
])('%s input', (type, source) => {
  const inputs = [
    ['3xf32=1 2 3', '1xf32=2'],
    ['1xf32=2', '0xf32'],
    ['3xf32=1 2 3', '2xf32=1 2'],
  ];

  test('never takes a dynamic dim for a broadcasting 1, and says what would', async () => {
    const [outcome] = await calls(source, inputs);
    expect(outcome).toMatch(/\[3\] and \[1\] don't match: dim 0 .* --iree-torch-use-strict-symbolic-shapes=false/);
  });

  test('broadcasts a dynamic 1 when shapes are not strict', async () => {
    const outcomes = await calls(source, inputs, ['--iree-torch-use-strict-symbolic-shapes=false']);
    expect(outcomes).toEqual(['3xf32=2 4 6', '0xf32=', expect.stringContaining("can't be broadcast")]);
  });

  test('is detected, and may be named', async () => {
    const flags = [`--iree-input-type=${type}`, '--iree-torch-decompose-complex-ops=false'];
    expect(await calls(source, [['1xf32=2', '1xf32=4']], flags)).toEqual(['1xf32=8']);
    await expect(calls(source, [], ['--iree-input-type=stablehlo'])).rejects.toThrow(`the module holds ${type}`);
  });
});

test('the lists of the decomposition pass are no flags of a session', () => {
  const session = createSession();
  expect(session.getFlags({ nonDefaultOnly: true })).toEqual([]);
  expect(session.getFlags().filter((flag) => /legal|only-ops/.test(flag))).toEqual([]);
});

test('one error lists every op that is not supported', async () => {
  const source = `func.func @main(%a: V) -> V {
    %0 = torch.aten.frobnicate %a : V -> V
    %1 = torch.operator "torch.my_library.kernel"(%0) : (V) -> V
    return %1 : V
  }`;
  await expect(calls(source, [])).rejects.toThrow(
    /2 operations are not supported\n {2}aten.frobnicate.*\n {2}my_library.kernel/,
  );
});

test('numbers are tensors of rank 0 outside, and follow Python inside', async () => {
  const source = `func.func @main(%x: V, %n: !int, %f: !float) -> (!int, !int, !float, !bool) {
    %zero = torch.constant.int 0
    %size = torch.aten.size.int %x, %zero : V, !int -> !int
    %0 = torch.aten.floordiv.int %n, %size : !int, !int -> !int
    %1 = torch.operator "torch.aten.fmod.int"(%n, %size) : (!int, !int) -> !int
    %2 = torch.aten.mul.float_int %f, %size : !float, !int -> !float
    %3 = torch.aten.lt.float_int %f, %n : !float, !int -> !bool
    return %0, %1, %2, %3 : !int, !int, !float, !bool
  }`;
  expect(await calls(source, [['3xf32', 'i64=-7', 'f64=0.5']])).toEqual(['i64=-3; i64=2; f64=1.5; i1=0']);
});

test('a count that torch-mlir declares as a float is one', async () => {
  const source = `func.func @main(%x: <[3],i1>) -> <[],f32> {
    %none = torch.constant.none
    %0 = torch.aten.sum %x, %none : <[3],i1>, !torch.none -> <[],f32>
    return %0 : <[],f32>
  }`;
  expect(await calls(source, [['3xi1=1 0 1']])).toEqual(['f32=2']);
});

test('the declared result settles a -1 beside a 0', async () => {
  const source = `func.func @main(%x: <[2,3,0],f32>) -> <[6,0],f32> {
    %rest = torch.constant.int -1
    %zero = torch.constant.int 0
    %shape = torch.prim.ListConstruct %rest, %zero : (!int, !int) -> !list<int>
    %0 = torch.aten.view %x, %shape : <[2,3,0],f32>, !list<int> -> <[6,0],f32>
    return %0 : <[6,0],f32>
  }`;
  expect((await calls(source, [['2x3x0xf32=']]))[0]).toMatch(/^6x0xf32/);
});

test('a branch on data may give sizes and numbers that differ', async () => {
  const source = `func.func @main(%x: V, %c: <[],i1>) -> (V, !int) {
    %zero = torch.constant.int 0
    %seven = torch.constant.int 7
    %b = torch.aten.Bool.Tensor %c : <[],i1> -> !bool
    %0:2 = torch.prim.If %b -> (V, !int) {
      %list = torch.prim.ListConstruct %x, %x : (V, V) -> !list<vtensor>
      %twice = torch.aten.cat %list, %zero : !list<vtensor>, !int -> V
      torch.prim.If.yield %twice, %seven : V, !int
    } else {
      %silu = torch.aten.relu %x : V -> V
      torch.prim.If.yield %silu, %zero : V, !int
    }
    return %0#0, %0#1 : V, !int
  }`;
  const outcomes = await calls(source, [
    ['2xf32=-1 2', 'i1=1'],
    ['2xf32=-1 2', 'i1=0'],
  ]);
  expect(outcomes).toEqual(['4xf32=-1 2 -1 2; i64=7', '2xf32=0 2; i64=0']);
});

test.each([
  ['counts', '%true', ['1xf32=11', '1xf32=1']],
  ['stops early', '%small', ['1xf32=4', '1xf32=1']],
])('a loop that %s', async (_, condition, expected) => {
  const source = `func.func @main(%x: V, %n: !int) -> V {
    %one = torch.constant.int 1
    %two = torch.constant.int 2
    %true = torch.constant.bool true
    %0 = torch.prim.Loop %n, %true, init(%x) {
    ^bb0(%i: !int, %sum: V):
      %next = torch.aten.add.Scalar %sum, %i, %one : V, !int, !int -> V
      %small = torch.aten.lt.int %i, %two : !int, !int -> !bool
      torch.prim.Loop.condition ${condition}, iter(%next : V)
    } : (!int, !bool, V) -> V
    return %0 : V
  }`;
  const outcomes = await calls(source, [
    ['1xf32=1', 'i64=5'],
    ['1xf32=1', 'i64=-1'],
  ]);
  expect(outcomes).toEqual(expected);
});

test("arguments are held to the exporter's symbolic shapes", async () => {
  const source = `func.func @main(%a: V, %b: V) -> V {
    %s = torch.symbolic_int "s0" {min_val = 2, max_val = 3} : !int
    torch.bind_symbolic_shape %a, [%s], affine_map<()[s0] -> (s0 * 2)> : V
    torch.bind_symbolic_shape %b, [%s], affine_map<()[s0] -> (s0)> : V
    return %b : V
  }`;
  const outcomes = await calls(source, [
    ['2xf32', '1xf32=5'],
    ['5xf32', '2xf32'],
    ['8xf32', '4xf32'],
  ]);
  expect(outcomes).toEqual([
    '1xf32=5',
    expect.stringContaining('dim 0 of argument 0 is 5, but the model was exported for 4, with s0 = 2'),
    expect.stringContaining('the dynamic dim s0 is 4, but the model was exported for at most 3'),
  ]);
});

describe('a mutable argument', () => {
  const M = '!torch.tensor<[2],f32>';

  test('is updated for the caller, and what was read before keeps its value', async () => {
    const model = await compile(
      expanded(`func.func @main(%m: ${M}) -> <[2],f32> {
        %old = torch.copy.to_vtensor %m : <[2],f32>
        %new = torch.aten.neg %old : <[2],f32> -> <[2],f32>
        torch.overwrite.tensor.contents %new overwrites %m : <[2],f32>, ${M}
        %same = torch.aten.mul_.Tensor %m, %old : ${M}, <[2],f32> -> ${M}
        return %old : <[2],f32>
      }`),
    );
    const argument = parseTensor('2xf32=2 3');
    const results = await model.run(argument);
    expect([...results, argument].map((tensor) => formatTensor(tensor))).toEqual(['2xf32=2 3', '2xf32=-4 -9']);
    await model.dispose();
  });

  test('is not updated through a view', async () => {
    const source = `func.func @main(%m: ${M}) {
      %view = torch.aten.t %m : ${M} -> ${M}
      %0 = torch.aten.neg_ %view : ${M} -> ${M}
      return
    }`;
    await expect(calls(source, [])).rejects.toThrow('updating a tensor that has views is not supported');
  });
});

describe('tm_tensor', () => {
  const program = (parameters: string[], results: string[], op: string): string => {
    const [types, names] = [
      results.map((type) => `tensor<${type}>`).join(', '),
      results.map((_, at) => `%r${at}`).join(', '),
    ];
    const group = (_: string, keyword: string, list: string): string =>
      `${keyword}(${list} : ${list.replace(/%(\d)/g, (_name, at: string) => `tensor<${parameters[+at]}>`)})`;
    return `func.func @main(${parameters.map((type, at) => `%${at}: tensor<${type}>`).join(', ')}) -> (${types}) {
      ${names} = tm_tensor.${op.replace(/(ins|outs)\((.*?)\)/g, group)} -> ${types}
      return ${names} : ${types}
    }`;
  };
  const body = (op: string, type = 'i32'): string =>
    `{ ^bb0(%a: i32, %b: i32): %c = arith.${op} %a, %b : i32 tm_tensor.yield %c : ${type} }`;

  test.each([
    [
      `scan dimension(0) inclusive(true) ins(%0) outs(%1, %2) ${body('addi')}`,
      ['3xi32=1 2 3', '3xi32', 'i32=0'],
      ['3xi32=1 3 6', 'i32=6'],
    ],
    [`sort dimension(0) outs(%0) ${body('cmpi sgt,', 'i1')}`, ['3xi32=1 3 2'], ['3xi32=3 2 1']],
    [
      `topk dimension(0) ins(%0) outs(%1, %2) ${body('cmpi sge,', 'i1')}`,
      ['4xi32=5 9 1 9', '3xi32=-99', '3xi32'],
      ['3xi32=9 9 5', '3xi32=1 3 0'],
    ],
    [
      `scatter {dimension_map = array<i64: 0, 1>} unique_indices(false) ins(%0, %1) outs(%2) ${body('subi')}`,
      ['3x1x1xi32=10 20 30', '3x2xi32=0 1 1 0 0 1', '2x2xi32=1 2 3 4'],
      ['2x2xi32=[1 22][17 4]'],
    ],
    [
      'attention ins(%0, %1, %2, %3) outs(%4)',
      ['1x2x4xf32=1', '1x2x4xf32=0 0 0 0 1 1 0 0', '1x2x1xf32=0 1', '1x2x2xi1=1 1 1 0', '1x2x1xf32'],
      ['1x2x1xf32=[[0.731059][0]]'],
    ],
  ])('%s', async (op, inputs, expected) => {
    const typesOf = (texts: string[]): string[] => texts.map((text) => text.split('=')[0]);
    const source = program(typesOf(inputs), typesOf(expected), op);
    expect(await calls(source, [inputs])).toEqual([expected.join('; ')]);

    let printed = '';
    const session = createSession(['--compile-to=input', '--mlir-print-ir-after=torch-iree-tm-tensor-to-linalg-ext']);
    await session.compile(source, { onPrint: (text) => (printed += text) });
    expect(printed).toContain(`iree_linalg_ext.${op.split(' ')[0]}`);
  });
});
