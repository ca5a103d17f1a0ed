import { arith } from '@weft/dialect-standard';
import { Builder, defineOp, defineOption, InternalError, UsageError, walk } from '@weft/ir-core';
import { readModule } from '@weft/module-format';
import { describe, expect, it } from 'vitest';
import { Session } from './index.ts';

const twice = defineOp({ name: 'toy.twice', operands: { source: 'one' } });
const squares = defineOption({ name: 'toy-squares', kind: 'boolean', default: false, help: 'Multiply.' });
const lowering = {
  name: 'toy-to-arith',
  summary: 'Lowers toy.twice.',
  options: [squares],
  run(module, { options }) {
    const combine = options.get(squares) ? arith.mulf : arith.addf;
    walk(module, (op) => {
      if (twice.is(op))
        op.replaceWith(combine.build(Builder.before(op), { lhs: op.operands[0], rhs: op.operands[0] }).results);
    });
  },
};
const toy = {
  name: 'toy',
  activation: 'default',
  dialects: [{ name: 'toy', ops: [twice] }],
  passes: [lowering],
  inputTypes: [
    { name: 'toy', detect: (module) => twice.is(module.body.first?.body.first), pipeline: () => [lowering] },
  ],
};

/** A target whose kernel table lists the executables that it was given. */
function listingTarget(name, activation = 'default', maxBindings = Infinity) {
  const compile = (module, { dumpSource }) => {
    const executables = module.body.operations.filter((op) => op.name === 'flow.executable');
    dumpSource?.(`${name}.txt`, 'code');
    return { name, code: [], kernels: executables.map(() => ({ name })), globals: [], functions: [] };
  };
  return { name: `${name}-plugin`, activation, targets: [{ name, capabilities: () => ({ maxBindings }), compile }] };
}

const PLUGINS = [toy, listingTarget('roomy'), listingTarget('cramped', 'explicit', 3)];
const SOURCE = `func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "toy.twice"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = arith.subf %0, %y : tensor<4xf32>
  %2 = arith.subf %1, %z : tensor<4xf32>
  return %2 : tensor<4xf32>
}`;

const compile = (flags, options = {}, source = SOURCE) => new Session(PLUGINS, flags).compile(source, options);
const textOf = async (flags, source = SOURCE) => new TextDecoder().decode(await compile(flags, {}, source));

describe('flags', () => {
  it('start at their defaults, and belong to one session', async () => {
    const [plain, squaring] = [new Session(PLUGINS), new Session(PLUGINS, ['--toy-squares'])];
    expect(plain.getFlags({ nonDefaultOnly: true })).toEqual([]);
    expect(squaring.getFlags({ nonDefaultOnly: true })).toEqual(['--toy-squares=true']);
    const sessions = [plain, squaring];
    for (const session of sessions) session.setFlags('--compile-to=input');
    const pending = sessions.map((session) => session.compile(SOURCE));
    plain.setFlags('--toy-squares');
    const texts = (await Promise.all(pending)).map((bytes) => new TextDecoder().decode(bytes));
    expect(texts.map((text) => /arith.(add|mul)f/.exec(text)[0])).toEqual(['arith.addf', 'arith.mulf']);
  });

  it('come back in a form that sets them again', () => {
    const flags = new Session(PLUGINS, ['--iree-plugin=cramped-plugin']).getFlags();
    expect(new Session(PLUGINS, flags).getFlags()).toEqual(flags);
  });

  it.each([
    ['--toy-square', 'unknown flag --toy-square; did you mean --toy-squares?'],
    ['--iree-hal-target-backends=cuda', "takes one of roomy, cramped, not 'cuda'"],
    [
      '--compile-to=executable-sources',
      "Weft has no phase 'executable-sources': --iree-hal-dump-executable-sources-to",
    ],
  ])('refuse %s', (flag, message) => {
    expect(() => new Session(PLUGINS, [flag])).toThrow(message);
  });
});

describe('plugins', () => {
  it('are active on request only, if they say so', async () => {
    expect(new Session(PLUGINS).targets.map(({ name }) => name)).toEqual(['roomy']);
    await expect(compile(['--iree-hal-target-backends=cramped'])).rejects.toThrow('needs --iree-plugin=cramped-plugin');
  });

  it("may not take one another's names", () => {
    expect(() => new Session([toy, { ...toy, name: 'other' }])).toThrow('the input type toy is registered twice');
    const clash = { name: 'clash', activation: 'default', options: [{ ...squares, name: 'compile-to' }] };
    expect(() => new Session([clash])).toThrow('the flag --compile-to is registered twice');
  });

  it('are all that the compiler knows of frontends and targets', async () => {
    await expect(new Session([listingTarget('roomy')]).compile(SOURCE)).rejects.toThrow('toy.twice (1 use');
    await expect(new Session([toy]).compile(SOURCE)).rejects.toThrow('there is no target');
  });

  it('each get dispatches that suit their target', async () => {
    const bytes = await compile(['--iree-plugin=cramped-plugin', '--iree-hal-target-backends=cramped,roomy']);
    const { targets } = await readModule(bytes);
    expect(targets.map(({ name, kernels }) => [name, kernels.length])).toEqual([
      ['cramped', 2],
      ['roomy', 1],
    ]);
  });

  it('have their faults reported as internal', async () => {
    const [target] = listingTarget('faulty').targets;
    const faulty = { name: 'faulty', activation: 'default', targets: [{ ...target, compile: () => [][0].missing }] };
    const failure = new Session([toy, faulty]).compile(SOURCE);
    await expect(failure).rejects.toThrow(InternalError);
    await expect(failure).rejects.toThrow('internal error in generating code for faulty');
  });
});

describe('phases', () => {
  const PHASES = ['input', 'abi', 'preprocessing', 'global-optimization', 'dispatch-creation', 'flow'];

  it.each(['start', ...PHASES])('resume from %s to the same module', async (phase) => {
    expect(await compile([`--compile-from=${phase}`], {}, await textOf([`--compile-to=${phase}`]))).toEqual(
      await compile([]),
    );
  });

  it.each(['dispatch-creation', 'flow'])('resume each target from its own module of %s', async (phase) => {
    const both = ['--iree-plugin=cramped-plugin', '--iree-hal-target-backends=roomy,cramped'];
    const dump = await textOf([...both, `--compile-to=${phase}`]);
    expect(await compile([...both, `--compile-from=${phase}`], {}, dump)).toEqual(await compile(both));
    await expect(compile([`--compile-from=${phase}`], {}, dump)).rejects.toThrow('no public function');
  });

  it('are dumped in order, with the executables', async () => {
    const [phases, executables] = [new Map(), new Map()];
    await compile([], {
      onPhase: (name, text) => phases.set(name, text),
      onExecutable: (name, text) => executables.set(name, text),
    });
    expect([...phases.keys()]).toEqual(PHASES);
    expect(phases.get('flow')).toBe(await textOf(['--compile-to=flow']));
    expect([...executables]).toEqual([['roomy.txt', 'code']]);
  });

  it('only run forward', async () => {
    await expect(compile(['--compile-from=flow', '--compile-to=input'])).rejects.toThrow(UsageError);
  });

  it("don't let a frontend's ops past by resuming", async () => {
    await expect(compile(['--compile-from=abi'])).rejects.toThrow('toy.twice (1 use');
  });
});

describe('reports', () => {
  it('print the IR around a pass, and the times', async () => {
    const printed = [];
    const flags = ['--mlir-print-ir-before=toy-to-arith', '--mlir-print-ir-after=toy-to-arith', '--mlir-timing'];
    await compile(flags, { onPrint: (text) => printed.push(text) });
    expect(printed).toEqual([
      expect.stringMatching(/IR Dump Before toy-to-arith.*toy.twice/s),
      expect.stringMatching(/IR Dump After toy-to-arith.*arith.addf/s),
      expect.stringMatching(/Execution time report.*%\) {2}toy-to-arith\n.*\(100.0%\) {2}Total$/s),
    ]);
  });

  it('give the IR around each pass to a callback', async () => {
    const seen = [];
    await compile([], { onPass: (moment, pass, print) => pass === 'toy-to-arith' && seen.push([moment, print()]) });
    expect(seen).toEqual([
      ['before', expect.stringContaining('toy.twice')],
      ['after', expect.stringContaining('arith.addf')],
    ]);
  });

  it('warn of a pass that never ran', async () => {
    const diagnostics = [];
    await compile(['--mlir-print-ir-after=canonicalise'], { onDiagnostic: (each) => diagnostics.push(each) });
    expect(diagnostics).toEqual([
      { severity: 'warning', message: expect.stringContaining('did you mean canonicalize?') },
    ]);
  });

  it('give an error its file and line, to the callback too', async () => {
    const diagnostics = [];
    const options = { name: 'toy.mlir', onDiagnostic: (each) => diagnostics.push(each) };
    await expect(compile([], options, SOURCE.replace('%0, %y', '%0, %w'))).rejects.toThrow(
      'toy.mlir:3:23: error: the value %w',
    );
    expect(diagnostics.map(({ severity }) => severity)).toEqual(['error']);
  });

  it('refuse a source that is neither text nor bytes', async () => {
    await expect(compile([], {}, Promise.resolve(SOURCE))).rejects.toThrow(
      'must be text or bytes, but is [object Promise]',
    );
  });
});
