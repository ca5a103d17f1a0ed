import { defineOption, InvalidInputError, UsageError, walk } from '@weft/ir-core';
import { describe, expect, it } from 'vitest';
import { Session } from '../index.ts';

const option = (name, kind, initial, more = {}) => defineOption({ name, kind, default: initial, help: '', ...more });
const size = option('toy-size', 'integer', 1, { nameInPass: 'size' });
const [loud, names, title] = [
  option('loud', 'boolean', false),
  option('names', 'list', []),
  option('title', 'string', ''),
];

const remark = (report, message) => report({ severity: 'remark', message });
const tell = {
  name: 'tell',
  aliases: ['say'],
  summary: 'Reports its options.',
  options: [size],
  localOptions: [loud, names, title],
  run: (_, { options, report }) =>
    remark(report, JSON.stringify([size, loud, names, title].map((each) => options.get(each)))),
};
const look = {
  name: 'look',
  summary: 'Reports the constants that it can see.',
  run(module, { report }) {
    const seen = [];
    walk(module, (op) => op.name === 'arith.constant' && seen.push(op.attributes.value.value));
    remark(report, seen.join(' '));
  },
};
const delegate = { name: 'delegate', summary: '', options: [size], run: (_, { run }) => run([tell, look]) };
const refuse = {
  name: 'refuse',
  summary: '',
  run() {
    throw new InvalidInputError('no');
  },
};
const repeat = {
  name: 'repeat',
  summary: 'Tells several times.',
  options: { times: size },
  passes: (options) => Array(options.get(size)).fill(tell),
};
const PLUGINS = [{ name: 'toy', passes: [tell, look, delegate, refuse], pipelines: [repeat] }];

const body = (value) => `%0 = arith.constant ${value} : i32`;
const SOURCE = `
util.initializer { ${body(1)} util.return }
func.func @f() { ${body(2)} return }
util.initializer { ${body(3)} util.return }
util.func @g() { ${body(4)} util.return }
module { func.func @h() { ${body(5)} return } }`;

async function run(pipeline, flags = [], source = SOURCE) {
  const [remarks, printed] = [[], []];
  const callbacks = { onDiagnostic: ({ message }) => remarks.push(message), onPrint: (text) => printed.push(text) };
  const bytes = await new Session(PLUGINS, flags).runPipeline(source, pipeline, callbacks);
  return { text: new TextDecoder().decode(bytes), remarks, printed };
}

describe('options', () => {
  it.each([
    ['tell', [1, false, [], '']],
    ['say{}', [1, false, [], '']],
    ['tell{size=-3 loud names=a,b.c title=x}', [-3, true, ['a', 'b.c'], 'x']],
    [' tell { loud=false \n names={a, "b c"} title=\'x, {y}\' } ', [1, false, ['a', 'b c'], 'x, {y}']],
    ['tell{names= size=2}', [2, false, [], '']],
  ])('are read from %j', async (element, values) => {
    expect((await run(`builtin.module(${element})`)).remarks).toEqual([JSON.stringify(values)]);
  });

  it("hold for one pass and those that it runs, and otherwise are the session's", async () => {
    const { remarks } = await run('builtin.module(tell{size=2},tell,delegate{size=3})', ['--toy-size=7']);
    expect(remarks.slice(0, 3).map((each) => JSON.parse(each)[0])).toEqual([2, 7, 3]);
  });

  it('of a pipeline choose its passes, and reach them', async () => {
    expect((await run('builtin.module(repeat{times=2})')).remarks).toEqual(Array(2).fill('[2,false,[],""]'));
  });
});

describe('anchors', () => {
  it.each([
    ['builtin.module(look)', ['1 2 3 4 5']],
    ['func.func(look),look', ['2 4', '1 2 3 4 5']],
    ['any(look)', ['1 2 3 4 5']],
    ['builtin.module(func.func(look))', ['2 4']],
    ['builtin.module(util.func(look),util.initializer(look))', ['2 4', '1 3']],
    ['builtin.module(any(look))', ['5', '1 2 3 4']],
    ['builtin.module(builtin.module(func.func(look)))', ['5']],
    ['builtin.module(builtin.module(delegate))', ['[1,false,[],""]', '5']],
    ['builtin.module(flow.executable(look))', []],
  ])('show %s its ops alone', async (pipeline, seen) => {
    const { remarks, text } = await run(pipeline, ['--verify']);
    expect(remarks).toEqual(seen);
    expect(text).toBe((await run('builtin.module()')).text);
  });

  it('keep a pass from changing other ops', async () => {
    const { text } = await run('builtin.module(util.initializer(canonicalize,cse))');
    expect(text.match(/(?<=arith.constant )\d/g)).toEqual(['2', '4', '5']);
  });
});

it.each([
  ['cse', 0, 'must be wrapped in the op that it runs on'],
  ['', 0, 'expected the name of a pass in the pass pipeline, but found its end'],
  ['builtin.module(cse),cse', 20, 'outside the builtin.module(...) that wraps'],
  ['builtin.module(cse', 18, "expected ',' or ')' in the pass pipeline, but found its end"],
  ['builtin.module(cse))', 19, "expected nothing more in the pass pipeline, but found ')'"],
  ['builtin.module(cse,,cse)', 19, 'expected the name of a pass'],
  ['builtin.module(canonicalise)', 15, "no pass or pipeline 'canonicalise'; did you mean canonicalize?"],
  ['builtin.module(func.fun(cse))', 15, "'func.fun' is no op that passes can run on; did you mean func.func?"],
  ['builtin.module(func.func(any(cse)))', 25, 'no pipeline can be nested in func.func(...)'],
  ['builtin.module(func.func(symbol-dce))', 25, "symbol-dce works on a whole module, so it can't be nested"],
  ['builtin.module(cse{a=1})', 19, "cse has no option 'a'; it takes none"],
  ['builtin.module(tell{constructor})', 20, 'its options are loud, names, title, size'],
  ['builtin.module(tell{size=big})', 20, "the option size of tell takes an integer, not 'big'"],
  ['builtin.module(tell{title})', 20, 'the option title of tell takes a value'],
  ['builtin.module(tell{title="a})', 26, "expected an option or '}'"],
  ['builtin.module(tell{names={a b}})', 29, "expected ',' or '}'"],
])('refuses the pipeline %j, and points at the fault', async (pipeline, offset, message) => {
  const error = await run(pipeline).catch((each) => each);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message.split('\n')).toEqual([expect.stringContaining(message), pipeline, `${' '.repeat(offset)}^`]);
});

it('refuses two passes of one name', () => {
  expect(() => new Session([{ name: 'a', passes: [{ ...look, name: 'cse' }] }]).passes).toThrow(
    'the pass cse is registered twice',
  );
});

describe('unregistered ops', () => {
  const generic = '%0 = "my.op"() {a = 1 : i32} : () -> i32';
  const read = (source, options) => new Session([]).runPipeline(source, 'builtin.module(canonicalize)', options);

  it('are kept on request', async () => {
    await expect(read(generic)).rejects.toThrow(/my.op \(1 use.*--allow-unregistered-dialect/s);
    expect(new TextDecoder().decode(await read(generic, { allowUnregistered: true }))).toContain(generic);
  });

  it('must be in the generic form', async () => {
    await expect(read('%0 = my.op 1 : i32', { allowUnregistered: true })).rejects.toThrow('only in the generic form');
  });
});

describe('printing', () => {
  const titlesOf = (printed) => printed.map((text) => /IR Dump (.*) \/\/-/.exec(text)[1]);

  it('knows a pass by any of its names', async () => {
    const { printed } = await run('builtin.module(cse,tell)', [
      '--mlir-print-ir-before=say',
      '--mlir-print-ir-after-all',
    ]);
    expect(titlesOf(printed)).toEqual(['After cse', 'Before tell', 'After tell']);
  });

  it('can leave out the passes that change nothing', async () => {
    const flags = ['--mlir-print-ir-after-all', '--mlir-print-ir-after-change'];
    const { printed } = await run('builtin.module(tell,canonicalize,canonicalize)', flags);
    expect(titlesOf(printed)).toEqual(['After canonicalize']);
  });

  it('shows what a failed pass left', async () => {
    const printed = [];
    const session = new Session(PLUGINS, ['--mlir-print-ir-after-failure']);
    const running = session.runPipeline(SOURCE, 'builtin.module(cse,refuse)', {
      onPrint: (text) => printed.push(text),
    });
    await expect(running).rejects.toThrow(InvalidInputError);
    expect(titlesOf(printed)).toEqual(['After refuse Failed']);
  });

  it.each([
    ['--mlir-print-op-generic', '"arith.constant"()'],
    ['--mlir-print-debuginfo', 'loc("<source>":1:6)'],
    ['--mlir-elide-elementsattrs-if-larger=2', 'dense_resource<__elided__> : tensor<3xi32>'],
    ['--mlir-print-local-scope', '{map = affine_map<(d0) -> (d0)>}'],
  ])('follows %s', async (flag, text) => {
    const source = '%0 = arith.constant {map = affine_map<(i) -> (i)>} dense<[1, 2, 3]> : tensor<3xi32>';
    expect((await run('builtin.module()', [], source)).text).not.toContain(text);
    expect((await run('builtin.module()', [flag], source)).text).toContain(text);
  });
});
