// ONNX's operators with subgraphs, from the imported form to results on wasm.
import { formatTensor, parseTensor } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { compile } from './index.ts';

/** Each line `%a, %b = Op(%x, %y) {attributes}` is a node. A line that ends in `{` opens a subgraph, and `yield` ends one. */
function graph(parameters: Record<string, string>, body: string, opset = 17): string {
  const types = new Map(Object.entries(parameters).map(([name, type]) => [`%${name}`, `!torch.vtensor<${type}>`]));
  const typesOf = (list: string): string =>
    (list.match(/%\w+/g) ?? [])
      .map((name) => types.get(name) ?? (name === '%none' ? '!torch.none' : '!torch.vtensor'))
      .join(', ');
  const text = body
    .replace(
      /(%[\w, %]+) = (\w+)\((.*?)\)( \{\w.*?\})?/g,
      (_, results: string, type: string, inputs: string, attributes = '') => {
        const dictionary = String(attributes).replace(/(\w+) = /g, 'torch.onnx.$1 = ');
        return `${results} = torch.operator "onnx.${type}"(${inputs})${dictionary} : (${typesOf(inputs)}) -> (${typesOf(results)})`;
      },
    )
    .replace(/\^\((.*?)\)/g, (_, list: string) => `^bb0(${list.replace(/%\w+/g, '$&: !torch.vtensor')}):`)
    .replace(/(yield|return) (.*)/g, (_, word: string, list: string) => {
      return `${word === 'yield' ? 'torch.operator_terminator' : word} ${list} : ${typesOf(list)}`;
    });
  const signature = `(${[...types].map((entry) => entry.join(': ')).join(', ')}) -> (${typesOf(/return (.*)/.exec(body)![1])})`;
  return `func.func @main${signature} attributes {torch.onnx_meta.opset_version = ${opset} : si64} {
    %none = torch.constant.none
    ${text}
  }`;
}

async function expectCalls(source: string, calls: [string[], string[]][]): Promise<void> {
  const model = await compile(source, { poison: true });
  for (const [inputs, expected] of calls) {
    const results = await model.run(...inputs.map((text) => parseTensor(text)));
    expect(results.map((tensor) => formatTensor(tensor))).toEqual(expected);
  }
  await model.dispose();
}

test('If takes its else branch first, and composites work within', () =>
  expectCalls(
    graph(
      { c: '[1],i1', x: '[?],f32' },
      `%y = If(%c) {
        %a = Concat(%x, %x) {axis = 0 : si64}
        yield %a
      }, {
        %b = Softmax(%x)
        yield %b
      }
      return %y`,
    ),
    [
      [['1xi1=1', '2xf32=3 3'], ['2xf32=0.5 0.5']],
      [['1xi1=0', '1xf32=3'], ['2xf32=3 3']],
    ],
  ));

test('of branches that differ in rank, the one that squeezes is compiled, and the other refused', async () => {
  const source = graph(
    { x: '[?],f32' },
    `%one = Constant() {value_int = 1 : si64}
    %size = Size(%x)
    %c = Equal(%size, %one)
    %y = If(%c) {
      yield %x
    }, {
      %axes = Constant() {value_ints = [0 : si64]}
      %a = Squeeze(%x, %axes)
      yield %a
    }
    return %y`,
  );
  const model = await compile(source);
  expect(formatTensor((await model.run([5]))[0])).toBe('f32=5');
  await expect(model.run([5, 6])).rejects.toThrow('give different ranks, and its else branch was not compiled');
  await model.dispose();
});

test('branches that give different numbers of values are refused', async () => {
  const body = `%y = If(%c) {
      yield %x, %x
    }, {
      yield %x
    }
    return %y`;
  await expect(compile(graph({ c: '[],i1', x: '[2],f32' }, body))).rejects.toThrow(/error: .*the branches' results/);
});

test('a sequence may be split off by hundreds of computed sizes', () =>
  expectCalls(
    graph(
      { x: '[?],f32', sizes: '[300],si64', at: '[],si64' },
      `%parts = SplitToSequence(%x, %sizes)
      %y = SequenceAt(%parts, %at)
      return %y`,
    ),
    [[['5xf32=1 2 3 4 5', `300xi64=2 ${'0 '.repeat(298)}3`, 'i64=299'], ['3xf32=3 4 5']]],
  ));

test('a counted Loop stacks its scan outputs, and may not turn at all', () =>
  expectCalls(
    graph(
      { n: '[],si64', c: '[],i1', x: '[?],f32' },
      `%y, %all = Loop(%n, %c, %x) {
        ^(%i, %go, %v)
        %next = Add(%v, %v)
        yield %go, %next, %v
      }
      return %y, %all`,
    ),
    [
      [
        ['i64=3', 'i1=1', '2xf32=1 3'],
        ['2xf32=8 24', '3x2xf32=[1 3][2 6][4 12]'],
      ],
      [
        ['i64=3', 'i1=0', '1xf32=1'],
        ['1xf32=1', '0x1xf32='],
      ],
      [
        ['i64=-2', 'i1=1', '1xf32=1'],
        ['1xf32=1', '0x1xf32='],
      ],
    ],
  ));

test('a Loop stops on its condition, and its carried values may grow', () =>
  expectCalls(
    graph(
      { c: '[],i1', x: '[1],f32', end: '[],si64' },
      `%y, %sizes = Loop(%none, %c, %x) {
        ^(%i, %go, %v)
        %next = Concat(%v, %v) {axis = 0 : si64}
        %size = Size(%next)
        %more = Less(%size, %end)
        yield %more, %next, %size
      }
      return %y, %sizes`,
    ),
    [
      [
        ['i1=1', '1xf32=7', 'i64=3'],
        ['4xf32=7 7 7 7', '2xi64=2 4'],
      ],
    ],
  ));

test('a Loop of a constant count may grow a sequence', () =>
  expectCalls(
    graph(
      { x: '[?],si64' },
      `%n = Constant() {value_int = 3 : si64}
      %empty = SequenceEmpty()
      %items = Loop(%n, %none, %empty) {
        ^(%i, %go, %s)
        %item = Mul(%x, %i)
        %longer = SequenceInsert(%s, %item)
        yield %go, %longer
      }
      %y = ConcatFromSequence(%items) {axis = -1 : si64, new_axis = 1 : si64}
      return %y`,
    ),
    [[['2xi64=1 5'], ['2x3xi64=[0 1 2][0 5 10]']]],
  ));

test('Scan follows the axes and directions of its inputs and outputs', () =>
  expectCalls(
    graph(
      { start: '[2],f32', x: '[2,?],f32' },
      `%sum, %sums = Scan(%start, %x) {num_scan_inputs = 1 : si64, scan_input_axes = [-1 : si64], scan_input_directions = [1 : si64], scan_output_axes = [1 : si64], scan_output_directions = [1 : si64]} {
        ^(%state, %item)
        %next = Add(%state, %item)
        yield %next, %next
      }
      return %sum, %sums`,
    ),
    [
      [
        ['2xf32=0 100', '2x3xf32=1 2 3 4 5 6'],
        ['2xf32=6 115', '2x3xf32=[6 5 3][115 111 106]'],
      ],
    ],
  ));

test('Scan over an axis that is known to be empty keeps its state', () =>
  expectCalls(
    graph(
      { start: '[2],f32', x: '[0,2],f32' },
      `%sum, %sums = Scan(%start, %x) {num_scan_inputs = 1 : si64} {
        ^(%state, %item)
        %next = Add(%state, %item)
        yield %next, %next
      }
      %shape = Shape(%sums)
      return %sum, %shape`,
    ),
    [
      [
        ['2xf32=0 100', '0x2xf32='],
        ['2xf32=0 100', '2xi64=0 2'],
      ],
    ],
  ));

test('a sequence of unknown length takes an item with several dynamic sizes, and checks them', async () => {
  const source = graph(
    { x: '[?,?,?],f32', item: '[?,?],f32' },
    `%items = SplitToSequence(%x) {keepdims = 0 : si64}
    %more = SequenceInsert(%items, %item)
    %y = ConcatFromSequence(%more) {axis = 0 : si64}
    return %y`,
  );
  await expectCalls(source, [[['2x1x2xf32=1 2 3 4', '1x2xf32=5 6'], ['3x2xf32=[1 2][3 4][5 6]']]]);
  await expect(expectCalls(source, [[['2x1x2xf32=1 2 3 4', '1x3xf32=5 6 7'], []]])).rejects.toThrow(
    /can't be (joined|concatenated)/,
  );
});

test('Scan has a batch axis in opset 8', () =>
  expectCalls(
    graph(
      { start: '[2],f32', x: '[2,3],f32' },
      `%sum, %sums = Scan(%none, %start, %x) {num_scan_inputs = 1 : si64} {
        ^(%state, %item)
        %next = Add(%state, %item)
        yield %next, %next
      }
      return %sum, %sums`,
      8,
    ),
    [
      [
        ['2xf32=0 100', '2x3xf32=1 2 3 4 5 6'],
        ['2xf32=6 115', '2x3xf32=[1 3 6][104 109 115]'],
      ],
    ],
  ));

test('a tensor splits into a sequence', () =>
  expectCalls(
    graph(
      { x: '[5],f32' },
      `%two = Constant() {value_int = 2 : si64}
      %last = Constant() {value_int = -1 : si64}
      %parts = SplitToSequence(%x, %two)
      %y = SequenceAt(%parts, %last)
      %n = SequenceLength(%parts)
      return %y, %n`,
    ),
    [[['5xf32=1 2 3 4 5'], ['1xf32=5', 'i64=3']]],
  ));

test('a Loop of any count may read a sequence, and grow one whose items differ in size', () =>
  expectCalls(
    graph(
      { x: '[?],f32', repeats: '[?],si64' },
      `%n = Size(%x)
      %values = SplitToSequence(%x)
      %counts = SplitToSequence(%repeats)
      %empty = SequenceEmpty()
      %items = Loop(%n, %none, %empty) {
        ^(%i, %go, %s)
        %value = SequenceAt(%values, %i)
        %count = SequenceAt(%counts, %i)
        %item = Tile(%value, %count)
        %longer = SequenceInsert(%s, %item)
        yield %go, %longer
      }
      %y = ConcatFromSequence(%items) {axis = 0 : si64}
      %last = Constant() {value_int = -1 : si64}
      %z = SequenceAt(%items, %last)
      return %y, %z`,
    ),
    [
      [
        ['3xf32=5 6 7', '3xi64=1 0 2'],
        ['3xf32=5 7 7', '2xf32=7 7'],
      ],
    ],
  ));

test('parts of sizes that are given at run time stack only if they are equal', async () => {
  const source = graph(
    { x: '[?],f32', sizes: '[?],si64' },
    `%parts = SplitToSequence(%x, %sizes)
    %y = ConcatFromSequence(%parts) {axis = 1 : si64, new_axis = 1 : si64}
    return %y`,
  );
  await expectCalls(source, [[['4xf32=1 2 3 4', '2xi64=2 2'], ['2x2xf32=[1 3][2 4]']]]);
  await expect(expectCalls(source, [[['4xf32=1 2 3 4', '2xi64=1 3'], []]])).rejects.toThrow(
    'differ in size along axis 0',
  );
});

test.each(['2', '?'])("PyTorch's unbind of %s rows drops the axis", (rows) =>
  expectCalls(
    graph(
      { x: `[${rows},2],f32`, at: '[],si64' },
      `%one = Constant() {value_int = 1 : si64}
      %rows = SplitToSequence(%x, %one) {keepdims = 0 : si64}
      %y = SequenceAt(%rows, %at)
      return %y`,
    ),
    [[['2x2xf32=1 2 3 4', 'i64=1'], ['2xf32=3 4']]],
  ),
);

test.each(['--dim=batch=1', '--input-shape=0=1'])('%s is refused for input that is not ONNX', async (flag) => {
  const source = 'func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> { return %x : tensor<?xf32> }';
  await expect(compile(source, { flags: [flag] })).rejects.toThrow('applies only to onnx input');
});

test('an attribute that no lowering knows is refused, not ignored', async () => {
  const source = graph({ x: '[2],f32' }, '%y = Neg(%x) {twice = 1 : si64}\nreturn %y');
  await expect(compile(source)).rejects.toThrow("the attribute 'twice' of Neg is not supported in opset 17");
});
