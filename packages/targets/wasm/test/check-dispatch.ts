// Runs a dispatch as a Wasm kernel and on the interpreter, and compares the results.
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { Interpreter } from '@weft/interpreter';
import { dims, parse, verify, type Dim, type Operation } from '@weft/ir-core';
import { elementCount, tensorBytes, tensorFromBytes, tensorFromValues, tensorToNumbers } from '@weft/module-format';
import type { ElementType, Tensor } from '@weft/module-format';
import { scheduleExecutable, type Schedule } from '@weft/schedule-cpu';
import { expect } from 'vitest';
import { CPU } from '../src/target.ts';
import { DispatchWriter, type Parameter, type Sizes, type TensorText } from './dispatch-writer.ts';
import { loadKernel } from './kernel-runner.ts';

export type Description = (writer: DispatchWriter) => TensorText | TensorText[];

export interface Scheduled {
  readonly writer: DispatchWriter;
  readonly module: Operation;
  readonly schedule: Schedule;
}

export function schedule(describe: Description, fixed: Sizes, dynamic: readonly string[] = [], cpu = CPU): Scheduled {
  const writer = new DispatchWriter(fixed, dynamic);
  const module = parse(writer.finish([describe(writer)].flat()), [...standardDialects, ...linalgDialects, flowDialect]);
  verify(module);
  return { writer, module, schedule: scheduleExecutable(module.body.operations[0], cpu) };
}

/** Checks each case with static sizes, and all of them with one dynamic kernel, which `template` must have made. */
export function checkDispatch(
  template: string,
  cases: readonly Sizes[],
  describe: Description,
  fixed: Sizes = {},
): void {
  const dynamic = schedule(describe, fixed, Object.keys(cases[0]));
  expect(dynamic.schedule.template).toBe(template);
  for (const sizes of cases.map((varying) => ({ ...varying, ...fixed }))) {
    const expected = expectAgreement(dynamic, sizes, 'dynamic');
    expectAgreement(schedule(describe, sizes), sizes, 'static', expected);
  }
}

/** Gives the interpreter's results. */
function expectAgreement(scheduled: Scheduled, sizes: Sizes, kind: string, known?: Tensor[]): Tensor[] {
  const { writer, module } = scheduled;
  const inputs = inputsFor(scheduled, sizes);
  const expected =
    known ?? new Interpreter(module).call('kernel', [...inputs, ...writer.dynamic.map((name) => sizes[name])]);
  const [whole, piecemeal] = [false, true].map((isSplit) => runKernel(scheduled, sizes, inputs, expected, isSplit));
  const place = `${kind} ${JSON.stringify(sizes)}`;
  whole.forEach((result, at) => {
    expect(firstDifference(result, expected[at]), `result ${at}, ${place}`).toBeUndefined();
    expect(Buffer.compare(tensorBytes(result), tensorBytes(piecemeal[at])), `split result ${at}, ${place}`).toBe(0);
  });
  return expected;
}

const GUARD = 256;

/** With `isSplit`, each item is a call of its own, last first. */
export function runKernel(
  { writer, schedule }: Scheduled,
  sizes: Sizes,
  inputs: readonly Tensor[],
  like: readonly Tensor[],
  isSplit = false,
  relaxedSimd = false,
): Tensor[] {
  const scalars = writer.dynamic.map((name) => sizes[name]);
  const evaluate = (dim: Dim): number =>
    Number(dims.substitute(dim, (atom) => scalars[schedule.scalars.indexOf(dims.ofAtom(atom))]));
  const outputs = like.map(({ data }, at) => {
    const bytes = new Uint8Array(data.byteLength + GUARD).fill(0xff);
    if (at < writer.tied.length) bytes.set(tensorBytes(inputs[writer.parameters.indexOf(writer.tied[at])]));
    return bytes;
  });
  const buffers = [...inputs.map(tensorBytes), ...outputs];
  const loaded = loadKernel(schedule.kernel, {
    buffers,
    scalars,
    scratchBytes: evaluate(schedule.scratch),
    relaxedSimd,
  });
  const items = evaluate(schedule.items);
  if (isSplit) for (let item = items; item > 0; item--) loaded.run(item - 1, item, item < items ? item : -1);
  else if (items > 0) loaded.run(0, items);
  loaded.readBack();
  expect(
    outputs.every((bytes) => bytes.subarray(-GUARD).every((byte) => byte === 0xff)),
    'stays in bounds',
  ).toBe(true);
  return like.map(({ type, shape }, at) => tensorFromBytes(type, shape, outputs[at].subarray(0, -GUARD)));
}

export function inputsFor({ writer }: Scheduled, sizes: Sizes): Tensor[] {
  return writer.parameters.map((parameter, at) => inputFor(parameter, sizes, at));
}

function inputFor({ axes, element, values }: Parameter, sizes: Sizes, seed: number): Tensor {
  let state = seed + 1;
  const random = (): number => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const usual = (): number =>
    element === 'i1'
      ? Math.round(random())
      : element.startsWith('i')
        ? Math.floor(random() * 200) - 100
        : random() * 4 - 2;
  const shape = axes.map((axis) => sizes[axis] ?? Number(axis));
  const elements = Array.from({ length: elementCount(shape) }, (_, offset) => values?.(offset, random) ?? usual());
  return tensorFromValues(element as ElementType, shape, elements);
}

const TOLERANCES: Partial<Record<ElementType, number>> = { f16: 2e-3, bf16: 2e-2, f32: 2e-5, f64: 1e-12 };

function firstDifference(actual: Tensor, expected: Tensor): string | undefined {
  const tolerance = TOLERANCES[expected.type];
  const [found, wanted] = [actual, expected].map((tensor) => (tolerance ? tensorToNumbers(tensor) : [...tensor.data]));
  const agrees = (value: number | bigint, at: number): boolean =>
    Object.is(value, found[at]) ||
    Math.abs(Number(value) - Number(found[at])) < (tolerance ?? 0) * (1 + Math.abs(Number(value)));
  const at = wanted.findIndex((value, offset) => !agrees(value, offset));
  return at < 0 ? undefined : `element ${at} is ${found[at]}, not ${wanted[at]}`;
}
