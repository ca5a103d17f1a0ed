import { Options, parse, print, runPasses, SourceFile, walk, describePosition } from '@weft/ir-core';
import { describe, expect, it } from 'vitest';
import { check, convolution, count, floats, generic, main, MULTIPLY_ADD, size, SUM } from '../test/programs.ts';
import { coreDialects, flowOptions, flowPasses, flowPipeline } from './index.ts';

const capabilities = { maxBindings: 8 };

function pipeline(...flags: string[]) {
  const options = new Options(flowOptions);
  options.setFlags(flags);
  return Object.values(flowPipeline({ options, capabilities })).flat();
}

const squared = (name: string, input: string, shape = '3x3', sizes = ''): string =>
  generic(name, 'ik,kj->ij', `${input}: ${shape}, w: 3x3`, shape, MULTIPLY_ADD, sizes);
const twoLayers = main(
  'x: ?x3, w: 3x3',
  'z: ?x3',
  size('n', 'x', '?x3'),
  squared('y', 'x', '?x3', '%n'),
  squared('z', 'y', '?x3', '%n'),
);

it('registers the passes that flags enable, and those inside the fixed point', () => {
  const names = flowPasses({ options: new Options(flowOptions), capabilities, sharesModule: false }).map(
    ({ name }) => name,
  );
  const hidden = ['iree-flow-pad-linalg-ops', 'linalg-detensorize', 'iree-util-apply-patterns', 'weft-pack-weights'];
  expect(names).toEqual(expect.arrayContaining(hidden));
  expect(new Set(names).size).toBe(names.length);
});

it('traces each dispatch under its deduplicated name', async () => {
  const around = `
    CHECK: flow.tensor.trace "main_dispatch_0::main_dispatch_0 inputs" = [%{{\\w+}} : tensor<?x3xf32>{%{{\\d+}}}, %arg1 : tensor<3x3xf32>]
    CHECK-NEXT: flow.dispatch @main_dispatch_0
    CHECK-NEXT: flow.tensor.trace "main_dispatch_0::main_dispatch_0 outputs"`;
  await check(pipeline('--iree-flow-trace-dispatch-tensors'), twoLayers, around + around);
});

describe('iree-flow-export-benchmark-funcs-pass', () => {
  const passes = pipeline('--iree-flow-export-benchmark-funcs');

  it('exports a function for the entry point, and one for each executable', async () => {
    const output = await check(
      passes,
      twoLayers,
      `
      CHECK: util.global private @{{\\w+}} = dense<1.0> : tensor<16x3xf32>
      CHECK: func.func @main_benchmark() {
      CHECK: util.optimization_barrier
      CHECK: flow.dispatch
      CHECK: flow.dispatch
      CHECK: func.func @main_dispatch_0_benchmark() {
      CHECK: %[[RESULT:\\d+]] = flow.dispatch @main_dispatch_0
      CHECK-NEXT: util.optimization_barrier %[[RESULT]]`,
    );
    expect(count(output, '_benchmark()')).toBe(2);
  });

  const requiring = (multiple: number): string =>
    twoLayers.replace(
      '%y.empty',
      `%multiple = arith.constant ${multiple} : index
      %rest = arith.remui %n, %multiple : index
      %divides = arith.cmpi eq, %rest, %n.axis : index
      cf.assert %divides, "a multiple"
      %y.empty`,
    );

  it('finds sizes that the assertions allow', () => check(passes, requiring(3), 'CHECK: tensor<48x3xf32>'));

  it('finds a size that an argument gives', async () => {
    const source = twoLayers.replace('%w: ', '%given: tensor<i32>, %w: ').replace(
      '%y.empty',
      `%twice = arith.addi %given, %given : tensor<i32>
      %read = tensor.extract %twice[] : tensor<i32>
      %wanted = arith.index_cast %read : i32 to index
      %agrees = arith.cmpi eq, %wanted, %n : index
      cf.assert %agrees, "twice what is given"
      %y.empty`,
    );
    const module = parse(source, coreDialects);
    await runPasses(module, passes);
    expect(print(module)).toContain('dense<1.0> : tensor<2x3xf32>');
  });

  it('takes a long chain of host scalars', async () => {
    const steps = Array.from({ length: 2000 }, (_, at) => `%${at + 1} = arith.${at % 2 ? 'addi' : 'xori'} %${at}, %0`);
    const source = `func.func @main(%0: tensor<i32>) -> tensor<i32> {
      ${[...steps, 'return %2000'].map((step) => `${step} : tensor<i32>`).join('\n')}
    }`;
    const flags = ['--iree-flow-export-benchmark-funcs', '--iree-flow-enable-linalg-detensorize'];
    await check(pipeline(...flags), source, 'CHECK: @main_dispatch_0_benchmark');
  });

  it('warns where it finds none', async () => {
    const [module, messages] = [parse(requiring(1009), coreDialects), [] as string[]];
    await runPasses(module, passes, { report: ({ message }) => messages.push(message) });
    expect(messages).toEqual([expect.stringContaining('found no sizes')]);
    expect(print(module)).not.toContain('benchmark');
  });
});

it('neither folds, hoists nor fuses across a barrier, and keeps traces in order', async () => {
  const source = main(
    'x: 3',
    'z: 3',
    `%c = arith.constant dense<[1.0, 2.0, 3.0]> : ${floats('3')}`,
    `%hidden = util.optimization_barrier %c : ${floats('3')}`,
    generic('y', 'i->i', 'hidden: 3', '3', ['arith.negf %a']),
    `flow.tensor.trace "first" = [%y : ${floats('3')}]`,
    `%kept = util.optimization_barrier %y : ${floats('3')}`,
    generic('z', 'i,i->i', 'kept: 3, x: 3', '3', ['arith.addf %a, %b']),
    `flow.tensor.trace "second" = [%x : ${floats('3')}]`,
  );
  const order = ['@main(', 'barrier', 'flow.dispatch', '"first"', 'barrier', 'flow.dispatch', '"second"'];
  await check(pipeline(), source, order.map((text) => `CHECK: ${text}`).join('\n'));
});

it('cleans up inside executables', async () => {
  const body = ['math.exp %a', 'math.exp %a', 'arith.addf %0, %1', 'math.sin %a', 'arith.negf %2'];
  const source = main('x: 3', 'y: 3', generic('y', 'i->i', 'x: 3', '3', body));
  const options = new Options(flowOptions);
  const passes = [
    flowPasses({ options, capabilities, sharesModule: false }).find(({ name }) =>
      name.endsWith('form-dispatch-regions'),
    ),
    ...flowPipeline({ options }).flow,
  ];
  await check(passes, source, 'CHECK: flow.executable\nCHECK: math.exp\nCHECK-NOT: math.');
});

it('gives a dispatch and its executable the location of their root', async () => {
  const source = main(
    'x: 4x8',
    'e: 4x8, s: 4',
    generic('e', 'ij->ij', 'x: 4x8', '4x8', ['math.exp %a']),
    generic('s', 'ij->i', 'e: 4x8', '4', SUM),
  );
  const module = parse(new SourceFile('model.mlir', source), coreDialects);
  await runPasses(module, pipeline());
  const places: unknown[] = [];
  walk(module, (op) => /^flow.(dispatch|executable)$/.test(op.name) && places.push(describePosition(op.location)));
  const line = source.split('\n').findIndex((text) => text.includes('%s = linalg.generic')) + 1;
  expect(places).toEqual([1, 2].map(() => expect.stringContaining(`model.mlir:${line}:`)));
});

it('takes an initializer through the same passes as a function', async () => {
  const source = `
    util.global private @weights = dense<[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]> : ${floats('1x2x3')}
    util.global private @features : ${floats('1x2x3')}
    util.initializer {
      %w = util.global.load @weights : ${floats('1x2x3')}
      %image = arith.constant dense<[[[1.0, -1.0], [2.0, 0.5]]]> : ${floats('1x2x2')}
      ${convolution('c', 'image: 1x2x2, w: 1x2x3', '1x2x3')}
      util.global.store %c, @features : ${floats('1x2x3')}
      util.return
    }
    ${main('', 'y: 1x2x3', `%y = util.global.load @features : ${floats('1x2x3')}`)}`;
  const flags = [
    '--iree-opt-const-eval=false',
    '--iree-flow-enable-padding-linalg-ops',
    '--iree-flow-trace-dispatch-tensors',
  ];
  const checks =
    'CHECK-NOT: d1 + d\nCHECK: util.initializer\nCHECK: flow.tensor.trace\nCHECK: flow.dispatch {{.*}} -> tensor<4x4xf32>';
  await check(pipeline(...flags), source, checks);
});
