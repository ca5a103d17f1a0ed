// Runs a dispatch as a CPU's kernel and on the interpreter, and compares the results.
import { Interpreter } from '@weft/interpreter';
import { dims, type Dim, type Operation } from '@weft/ir-core';
import { tensorBytes, tensorFromBytes } from '@weft/module-format';
import type { Tensor } from '@weft/module-format';
import { scheduleExecutable, type Schedule } from '@weft/schedule-cpu';
import { expect } from 'vitest';
import { isPoison, launch, poisoned, type Launch, type Processor } from '../processor.ts';
import { firstDifference, inputsFor, parseModule, type Description } from './checks.ts';
import { DispatchWriter, type Sizes } from './dispatch-writer.ts';

export interface Scheduled {
  readonly writer: DispatchWriter;
  readonly module: Operation;
  readonly schedule: Schedule;
}

export type CpuChecks = ReturnType<typeof dispatchChecks>;

/** One case in `staticEvery` gets a kernel of its own. */
export function dispatchChecks(processor: Processor, staticEvery = 1) {
  function schedule(
    describe: Description,
    fixed: Sizes,
    dynamic: readonly string[] = [],
    cpu = processor.cpu,
  ): Scheduled {
    const writer = new DispatchWriter(fixed, dynamic);
    const module = parseModule(writer.finish([describe(writer)].flat()));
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
