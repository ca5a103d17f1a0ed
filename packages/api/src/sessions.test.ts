import { describe, expect, it } from 'vitest';
import { compile, createSession, load, UsageError } from './index.ts';

const decode = (bytes) => new TextDecoder().decode(bytes);
const SOURCE = `func.func @main(%x: tensor<2xi64>) -> tensor<2xi64> {
  %0 = stablehlo.add %x, %x : tensor<2xi64>
  return %0 : tensor<2xi64>
}`;

describe('flags', () => {
  it('of a new session are all at their defaults, whatever another was given', () => {
    createSession(['--iree-hal-target-backends=vmvx', '--mlir-print-ir-after=cse']).setFlags('--iree-opt-level=O0');
    const session = createSession();
    expect(session.getFlags({ nonDefaultOnly: true })).toEqual([]);
    expect(session.getFlags()).toEqual(session.options.map(({ name }) => expect.stringMatching(`^--${name}=`)));
    expect(createSession(session.getFlags()).getFlags({ nonDefaultOnly: true })).toEqual([]);
  });

  it("don't gain what an optimisation level implies", async () => {
    const session = createSession(['--iree-opt-level=O0']);
    await session.compile(SOURCE);
    expect(session.getFlags({ nonDefaultOnly: true })).toEqual(['--iree-opt-level=O0']);
  });

  it('are all left as they were if one is unknown', () => {
    const session = createSession();
    expect(() => session.setFlags('--mlir-timing', '--iree-unheard-of')).toThrow(UsageError);
    expect(session.getFlags({ nonDefaultOnly: true })).toEqual([]);
  });

  it('go to a fork, and stay apart from then on', () => {
    const session = createSession(['--iree-opt-level=O0', '--iree-hal-target-backends=wasm']);
    const fork = session.fork({ plugins: [{ name: 'extra' }], flags: ['--iree-hal-target-backends=vmvx'] });
    session.setFlags('--mlir-timing');
    expect(fork.getFlags({ nonDefaultOnly: true })).toEqual(['--iree-hal-target-backends=vmvx', '--iree-opt-level=O0']);
    expect(fork.plugins).toEqual([...session.plugins, { name: 'extra' }]);
  });
});

it('compiles in two sessions side by side, each by its own flags', async () => {
  const sessions = [
    createSession(),
    createSession(['--iree-input-demote-i64-to-i32', '--iree-hal-target-backends=vmvx']),
  ];
  const [turns, severities] = [[], [[], []]];
  const modules = await Promise.all(
    sessions.map((session, which) =>
      session.compile(SOURCE, {
        onStep: () => turns.push(which),
        onDiagnostic: ({ severity }) => severities[which].push(severity),
      }),
    ),
  );
  expect(turns.indexOf(1)).toBeLessThan(turns.lastIndexOf(0));
  expect(severities).toEqual([[], ['warning']]);

  const [wide, narrow] = await Promise.all(modules.map((module) => load(module, { inline: true })));
  expect((await wide.run({ type: 'i64', shape: [2], data: BigInt64Array.of(1n, 1n << 40n) }))[0].data).toEqual(
    BigInt64Array.of(2n, 1n << 41n),
  );
  expect((await narrow.run({ type: 'i32', shape: [2], data: Int32Array.of(1, 2) }))[0].data).toEqual(
    Int32Array.of(2, 4),
  );
  await Promise.all([wide.dispose(), narrow.dispose()]);
});

it('runs a pipeline on a Blob, to the IR that the phases give', async () => {
  const pipeline = 'builtin.module(iree-auto-input-conversion,iree-flow-transformation-pipeline)';
  const piped = await createSession().runPipeline(new Blob([SOURCE]), pipeline);
  expect(decode(piped)).toBe(decode(await createSession(['--compile-to=flow']).compile(SOURCE)));
});

it("runs a plugin's passes on the source, and on linalg, while it is active", async () => {
  const seen = [];
  const spy = (name) => ({
    name,
    summary: '',
    run: (module) => void seen.push([name, module.body.first.body.last.previous.name]),
  });
  const plugin = {
    name: 'spy',
    activation: 'explicit',
    inputPasses: [spy('early')],
    preprocessingPasses: [spy('late')],
  };
  for (const flags of [[], ['--iree-plugin=spy']]) await createSession(flags, [plugin]).compile(SOURCE);
  expect(seen).toEqual([
    ['early', 'stablehlo.add'],
    ['late', 'linalg.generic'],
  ]);
});

describe('torch-to-iree', () => {
  const V = '!torch.vtensor<[?],f32>';
  const TORCH = `func.func @main(%x: ${V}, %y: ${V}) -> ${V} {
    %0 = torch.aten.silu %x : ${V} -> ${V}
    %1 = torch.aten.mul.Tensor %0, %y : ${V}, ${V} -> ${V}
    return %1 : ${V}
  }`;
  const convert = async (element, flags = []) => {
    const printed = [];
    const text = await createSession(flags).runPipeline(TORCH, `builtin.module(${element})`, {
      onPrint: (each) => printed.push(each),
    });
    return { text: decode(text), printed };
  };
  const product = async (text, factors) => {
    const model = await compile(text, { flags: ['--iree-input-type=none'], inline: true });
    const tensor = (values) => ({ type: 'f32', shape: [values.length], data: Float32Array.from(values) });
    try {
      return [...(await model.run(tensor([0, 100]), tensor(factors)))[0].data];
    } finally {
      await model.dispose();
    }
  };

  it.each([true, false])('with decompose=%s hands conversion simpler ops, or the composite', async (decompose) => {
    const { text, printed } = await convert(`torch-to-iree{decompose=${decompose}}`, [
      '--mlir-print-ir-before=convert-torch-to-linalg',
    ]);
    expect(printed[0].includes('torch.aten.silu')).toBe(!decompose);
    expect(await product(text, [1, 2])).toEqual([0, 200]);
  });

  it('lets a dynamic dim of 1 broadcast only without strict-symbolic-shapes', async () => {
    await expect(product((await convert('torch-to-iree')).text, [3])).rejects.toThrow("don't match");
    expect(await product((await convert('torch-to-iree{strict-symbolic-shapes=false}')).text, [3])).toEqual([0, 300]);
  });

  it.each([
    ['', false],
    ['legal-ops=torch.aten.gelu,torch.aten.silu', true],
    ['only-ops=aten.gelu', true],
    ['only-ops=aten.silu', false],
  ])('has a decomposition pass that takes {%s}', async (options, isKept) => {
    const { text } = await convert(`func.func(torch-decompose-complex-ops{${options}})`);
    expect(text.includes('torch.aten.silu')).toBe(isKept);
  });
});

describe('a flow pass that is run by name', () => {
  const M = 'tensor<3x3xf32>';
  const NAMED = `util.func @main(%x: ${M}) -> ${M} {
    %0 = linalg.matmul ins(%x, %x : ${M}, ${M}) outs(%x : ${M}) -> ${M}
    util.return %0 : ${M}
  }`;

  it.each([
    ['util.func(iree-flow-pad-linalg-ops{pad-size=8})', 'tensor<8x8xf32>'],
    ['iree-flow-transformation-pipeline', 'flow.dispatch @'],
    ['iree-common-input-transformation-pipeline', 'linalg.generic'],
    ['canonicalize,cse', 'linalg.matmul'],
  ])('takes named ops: %s', async (elements, text) => {
    expect(decode(await createSession().runPipeline(NAMED, `builtin.module(${elements})`))).toContain(text);
  });
});
