// Each flag of the flow pipeline changes the program and keeps its results, from any phase, with any shapes.
import { tensorFromValues, type Tensor } from '@weft/module-format';
import { describe, expect, it } from 'vitest';
import { compile, createSession, load, tensorToNumbers, type ModelOptions } from './index.ts';

/** A padded convolution, a 1×1 one, a loop that counts on tensors, an update in place, and scalar work. */
function program(batch: string): string {
  const [image, hidden, result] = [3, 5, 2].map((channels) => `tensor<${batch}x6x6x${channels}xf32>`);
  const convolution = (pad: number): string => `dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
    window = {pad = [[${pad}, ${pad}], [${pad}, ${pad}]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}`;
  return `func.func @main(%x: ${image}, %w: tensor<3x3x3x5xf32>, %n: tensor<i64>) -> (${result}, tensor<i64>) {
    %v = stablehlo.constant dense<[[[[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, 2.0], [1.0, 1.0]]]]> : tensor<1x1x5x2xf32>
    %a = stablehlo.convolution(%x, %w) ${convolution(1)} : (${image}, tensor<3x3x3x5xf32>) -> ${hidden}
    %b = stablehlo.convolution(%a, %v) ${convolution(0)} : (${hidden}, tensor<1x1x5x2xf32>) -> ${result}
    %one = arith.constant dense<1> : tensor<i64>
    %square = arith.muli %n, %n : tensor<i64>
    %last, %c = scf.while (%i = %one, %sum = %b) : (tensor<i64>, ${result}) -> (tensor<i64>, ${result}) {
      %more = arith.cmpi slt, %i, %square : tensor<i64>
      %holds = tensor.extract %more[] : tensor<i1>
      scf.condition(%holds) %i, %sum : tensor<i64>, ${result}
    } do {
    ^bb0(%i: tensor<i64>, %sum: ${result}):
      %next = arith.addi %i, %one : tensor<i64>
      %more = arith.addf %sum, %b : ${result}
      scf.yield %next, %more : tensor<i64>, ${result}
    }
    %y = tensor.insert_slice %v into %c[0, 1, 0, 0] [1, 1, 5, 2] [1, 1, 1, 1] : tensor<1x1x5x2xf32> into ${result}
    %product = arith.muli %last, %n : tensor<i64>
    return %y, %product : ${result}, tensor<i64>
  }`;
}

function argumentsOf(type: 'f32' | 'f16', n = -2n): Tensor[] {
  const filled = (shape: number[]): Tensor => {
    const length = shape.reduce((count, size) => count * size);
    return tensorFromValues(
      type,
      shape,
      Array.from({ length }, (_, at) => (((at * at) % 7) % 3) - 1),
    );
  };
  return [filled([2, 6, 6, 3]), filled([3, 3, 3, 5]), tensorFromValues('i64', [], [n])];
}

const SETTINGS: ModelOptions = { threads: 1, inline: true, poison: true, onTrace: () => undefined };

async function resultsOf(module: Uint8Array, inputs: Tensor[]): Promise<unknown[]> {
  const model = await load(module, SETTINGS);
  const results = await model.call('main', ...inputs);
  await model.dispose();
  return results.map(tensorToNumbers);
}

const dumpOf = async (source: string, ...flags: string[]): Promise<string> =>
  new TextDecoder().decode(await createSession([...flags, '--compile-to=flow']).compile(source));

describe.each(['2', '?'])('with a batch of %s', (batch) => {
  const source = program(batch);

  it.each([
    '--iree-flow-enable-conv-img2col-transform',
    '--iree-global-opt-use-im2col-for-convs',
    '--iree-flow-enable-padding-linalg-ops',
    '--iree-flow-demote-f32-to-f16',
    '--iree-input-demote-f32-to-f16',
    '--iree-flow-enable-linalg-detensorize',
    '--iree-flow-export-benchmark-funcs',
    '--iree-flow-trace-dispatch-tensors2',
    '--iree-flow-trace-dispatch-tensors',
  ])('%s changes the program and keeps its results', async (flag) => {
    const reference = await createSession(['--iree-hal-target-backends=vmvx']).compile(source);
    const expected = await resultsOf(reference, argumentsOf('f32'));
    const inputs = argumentsOf(flag.includes('f16') ? 'f16' : 'f32');
    const dump = await dumpOf(source, flag);
    expect(dump).not.toBe(await dumpOf(source));
    expect(await resultsOf(await createSession([flag, '--verify']).compile(source), inputs)).toEqual(expected);
    expect(await resultsOf(await createSession([flag, '--compile-from=flow']).compile(dump), inputs)).toEqual(expected);
  });

  it('pads to the size that is asked for', async () => {
    const flags = ['--iree-flow-enable-padding-linalg-ops', '--iree-flow-linalg-ops-padding-size=7'];
    expect(await dumpOf(source, ...flags)).toContain('x6x7x7xf32>');
    const [padded, plain] = await Promise.all([flags, []].map((list) => createSession(list).compile(source)));
    expect(await resultsOf(padded, argumentsOf('f32'))).toEqual(await resultsOf(plain, argumentsOf('f32')));
  });

  it('reads nothing back inside the loop, and makes no padded copy', async () => {
    const dump = await dumpOf(source);
    expect(dump.slice(dump.indexOf('scf.for'))).not.toMatch(/scf.while|flow.tensor.load/);
    expect(dump).not.toMatch(/flow.dispatch .*x8x8x3xf32/);
  });

  it('runs the kernel of each benchmark', async () => {
    const keys: string[] = [];
    const flags = ['--iree-flow-export-benchmark-funcs', '--iree-flow-trace-dispatch-tensors'];
    const model = await compile(source, { ...SETTINGS, flags, onTrace: (key) => keys.push(key) });
    const executables = [...(await dumpOf(source)).matchAll(/flow.executable private @(\w+)/g)].map(([, name]) => name);
    for (const name of executables) {
      keys.length = 0;
      expect(await model.call(`${name}_benchmark`)).toEqual([]);
      expect(keys).toEqual([`${name}::${name} inputs`, `${name}::${name} outputs`]);
    }
    await model.call('main_benchmark');
    expect(keys.length).toBeGreaterThan(8);
    await model.dispose();
  });
});

it('passes all 64 bits of a host integer to a kernel', async () => {
  const source = `func.func @main(%n: tensor<i64>) -> tensor<i64> {
    %square = arith.muli %n, %n : tensor<i64>
    %result = arith.subi %n, %square : tensor<i64>
    return %result : tensor<i64>
  }`;
  const module = await createSession(['--iree-flow-enable-linalg-detensorize']).compile(source);
  const model = await load(module, SETTINGS);
  for (const n of [0n, 46341n, 2n ** 31n, -3_000_000_019n, 2n ** 62n + 1n]) {
    const [{ data }] = await model.run(tensorFromValues('i64', [], [n]));
    expect(data[0]).toBe(BigInt.asIntN(64, n - n * n));
  }
  await model.dispose();
});

it.each(['f32', 'f64'] as const)('computes %s on the host as a kernel does', async (type) => {
  const scalar = `tensor<${type}>`;
  const binary = ['addf', 'subf', 'mulf', 'divf', 'minimumf', 'maximumf'].map((name) => `arith.${name} %a, %b`);
  const predicates = 'false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true'.split(' ');
  const ops = [...binary, 'arith.negf %a', 'math.absf %a', ...predicates.map((name) => `arith.cmpf ${name}, %a, %b`)];
  const types = ops.map((op) => (op.includes('cmpf') ? 'tensor<i1>' : scalar)).join();
  const source = `func.func @main(%a: ${scalar}, %b: ${scalar}) -> (${types}) {
    ${ops.map((op, at) => `%${at} = ${op} : ${scalar}`).join('\n')}
    return ${ops.map((_, at) => `%${at}`).join()} : ${types}
  }`;
  const flag = '--iree-flow-enable-linalg-detensorize';
  expect((await dumpOf(source, flag)).split('func.func @main(')[1]).toContain('arith.divf');
  const [host, kernels] = await Promise.all([[flag], []].map((flags) => compile(source, { ...SETTINGS, flags })));
  const values = [0, -0, 0.1, -3, 1e-40, 3e38, Infinity, NaN].map((value) => tensorFromValues(type, [], [value]));
  for (const [a, b] of values.flatMap((first) => values.map((second) => [first, second])))
    expect((await host.run(a, b)).map(tensorToNumbers)).toEqual((await kernels.run(a, b)).map(tensorToNumbers));
  await Promise.all([host.dispose(), kernels.dispose()]);
});

it.each([[[]], [['--iree-flow-enable-linalg-detensorize']]])(
  'counts nested loops whose kernels read the counters, with %j',
  async (flags) => {
    const [counter, row] = ['tensor<1xi32>', 'tensor<5xi32>'];
    const counting = (name: string, bound: string, initial: string, body: string): string => `
    %${name}.last, %${name}.all = scf.while (%${name} = %zero, %${name}.row = ${initial}) : (${counter}, ${row}) -> (${counter}, ${row}) {
      %${name}.more = arith.cmpi slt, %${name}, ${bound} : ${counter}
      %${name}.holds = tensor.extract %${name}.more[%c0] : tensor<1xi1>
      scf.condition(%${name}.holds) %${name}, %${name}.row : ${counter}, ${row}
    } do {
    ^bb0(%${name}: ${counter}, %${name}.row: ${row}):
      %${name}.next = arith.addi %${name}, %one : ${counter}
      ${body}
    }`;
    const inner = counting(
      'j',
      '%i.next',
      '%i.row',
      `
    %number = tensor.extract %j[%c0] : ${counter}
    %at = arith.index_cast %number : i32 to index
    %old = tensor.extract_slice %j.row[%at] [1] [1] : ${row} to ${counter}
    %new = arith.addi %old, %i : ${counter}
    %updated = tensor.insert_slice %new into %j.row[%at] [1] [1] : ${counter} into ${row}
    scf.yield %j.next, %updated : ${counter}, ${row}`,
    );
    const source = `func.func @main(%n: ${counter}, %x: ${row}) -> (${counter}, ${row}) {
    %c0 = arith.constant 0 : index
    %zero = arith.constant dense<0> : ${counter}
    %one = arith.constant dense<1> : ${counter}
    ${counting('i', '%n', '%x', `${inner}\nscf.yield %i.next, %j.all : ${counter}, ${row}`)}
    return %i.last, %i.all : ${counter}, ${row}
  }`;
    const dump = await dumpOf(source, ...flags);
    expect(dump.slice(dump.indexOf('scf.'))).not.toMatch(/scf.while|flow.tensor.load/);
    const module = await createSession([...flags, '--verify']).compile(source);
    const inputs = (n: number): Tensor[] => [
      tensorFromValues('i32', [1], [n]),
      tensorFromValues('i32', [5], [0, 0, 0, 0, 9]),
    ];
    expect(await resultsOf(module, inputs(4))).toEqual([[4], [6, 6, 5, 3, 9]]);
    expect(await resultsOf(module, inputs(-1))).toEqual([[0], [0, 0, 0, 0, 9]]);
  },
);
