// Runs a dispatch as a kernel and on the interpreter, and compares the results.
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { Interpreter } from '@weft/interpreter';
import { dims, parse, verify, type Dim, type Operation } from '@weft/ir-core';
import { elementCount, tensorBytes, tensorFromBytes, tensorFromValues, tensorToNumbers } from '@weft/module-format';
import type { ElementType, Tensor } from '@weft/module-format';
import { scheduleExecutable, type Schedule } from '@weft/schedule-cpu';
import { expect } from 'vitest';
import { isPoison, launch, poisoned, type Launch, type Processor } from '../processor.ts';
import { DispatchWriter, type Parameter, type Sizes, type TensorText } from './dispatch-writer.ts';

export type Description = (writer: DispatchWriter) => TensorText | TensorText[];

export interface Scheduled {
  readonly writer: DispatchWriter;
  readonly module: Operation;
  readonly schedule: Schedule;
}

export type DispatchChecks = ReturnType<typeof dispatchChecks>;

/** One case in `staticEvery` gets a kernel of its own. */
export function dispatchChecks(processor: Processor, staticEvery = 1) {
  function schedule(
    describe: Description,
    fixed: Sizes,
    dynamic: readonly string[] = [],
    cpu = processor.cpu,
  ): Scheduled {
    const writer = new DispatchWriter(fixed, dynamic);
    const module = parse(writer.finish([describe(writer)].flat()), [
      ...standardDialects,
      ...linalgDialects,
      flowDialect,
    ]);
    verify(module);
    return { writer, module, schedule: scheduleExecutable(module.body.operations[0], cpu) };
  }

  /** Checks each case with static sizes, and all of them with one dynamic kernel, which `template` must have made. */
  function checkDispatch(template: string, cases: readonly Sizes[], describe: Description, fixed: Sizes = {}): void {
    const dynamic = schedule(describe, fixed, Object.keys(cases[0]));
    expect(dynamic.schedule.template).toBe(template);
    const trials = cases.flatMap((varying, position) => {
      const sizes = { ...varying, ...fixed };
      const inputs = inputsFor(dynamic, sizes);
      const expected = new Interpreter(dynamic.module).call('kernel', [
        ...inputs,
        ...dynamic.writer.dynamic.map((name) => sizes[name]),
      ]);
      const isSampled = (cases.length - 1 - position) % staticEvery === 0;
      return [dynamic, ...(isSampled ? [schedule(describe, sizes)] : [])].map((scheduled) => ({
        place: `${scheduled === dynamic ? 'dynamic' : 'static'} ${JSON.stringify(sizes)}`,
        expected,
        runs: [false, true].map((isSplit) => prepare(scheduled, sizes, inputs, expected, isSplit)),
      }));
    });
    launch(processor, ...trials.flatMap(({ runs }) => runs));
    for (const { place, expected, runs } of trials) {
      const [whole, piecemeal] = runs.map((run) => run.results());
      whole.forEach((result, at) => {
        expect(firstDifference(result, expected[at]), `result ${at}, ${place}`).toBeUndefined();
        expect(Buffer.compare(tensorBytes(result), tensorBytes(piecemeal[at])), `split result ${at}, ${place}`).toBe(0);
      });
    }
  }

  /** Gives results that have the types of `like`. */
  function runKernel(scheduled: Scheduled, sizes: Sizes, inputs: readonly Tensor[], like: readonly Tensor[]): Tensor[] {
    const run = prepare(scheduled, sizes, inputs, like, false);
    launch(processor, run);
    return run.results();
  }

  return { processor, schedule, checkDispatch, runKernel };
}

const GUARD = 256;

/** With `isSplit`, each item is a call of its own, last first. */
function prepare(
  { writer, schedule }: Scheduled,
  sizes: Sizes,
  inputs: readonly Tensor[],
  like: readonly Tensor[],
  isSplit: boolean,
): Launch & { results(): Tensor[] } {
  const scalars = writer.dynamic.map((name) => sizes[name]);
  const evaluate = (dim: Dim): number =>
    Number(dims.substitute(dim, (atom) => scalars[schedule.scalars.indexOf(dims.ofAtom(atom))]));
  const outputs = like.map(({ data }, at) => {
    const bytes = poisoned(data.byteLength + GUARD);
    if (at < writer.tied.length) bytes.set(tensorBytes(inputs[writer.parameters.indexOf(writer.tied[at])]));
    return bytes;
  });
  const items = evaluate(schedule.items);
  const singly = () =>
    Array.from({ length: items }, (_, done) => [items - done - 1, items - done, done > 0 ? items - done : -1] as const);
  return {
    kernel: schedule.kernel,
    buffers: [...inputs.map(tensorBytes), ...outputs],
    scalars,
    scratchBytes: evaluate(schedule.scratch),
    calls: isSplit || items === 0 ? singly() : [[0, items, -1]],
    results() {
      expect(
        outputs.every((bytes) => isPoison(bytes.subarray(-GUARD))),
        'stays in bounds',
      ).toBe(true);
      return like.map(({ type, shape }, at) => tensorFromBytes(type, shape, outputs[at].subarray(0, -GUARD)));
    },
  };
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
