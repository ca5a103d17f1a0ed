// Runs a dispatch on a GPU and on the interpreter, and compares the results.
import { Interpreter } from '@weft/interpreter';
import type { Operation } from '@weft/ir-core';
import type { Tensor } from '@weft/module-format';
import { scheduleExecutable, type GpuCapabilities } from '@weft/schedule-gpu';
import { expect } from 'vitest';
import { firstDifference, inputsFor, parseModule, type Checks, type Description } from './checks.ts';
import { DispatchWriter, type Sizes } from './dispatch-writer.ts';

/** What a GPU target supplies. */
export interface Gpu {
  readonly capabilities: GpuCapabilities;
  /**
   * Compiles a module at the end of the flow phase, and calls each function on its inputs, on poisoned memory. Gives all the
   * results once for each variant of the kernels.
   */
  execute(
    module: Operation,
    gpu: GpuCapabilities,
    calls: readonly (readonly [string, readonly Tensor[]])[],
  ): Promise<Tensor[][][]>;
}

export type GpuChecks = ReturnType<typeof gpuChecks>;

/** So that small tensors take the paths of large ones. */
const FEW_THREADS = 1024;

export function gpuChecks(gpu: Gpu, staticEvery: number) {
  const capabilities = { ...gpu.capabilities, busyThreads: FEW_THREADS };

  function write(describe: Description, fixed: Sizes, dynamic: readonly string[], cases: readonly Sizes[]) {
    const writer = new DispatchWriter(fixed, dynamic);
    const results = [describe(writer)].flat();
    const callers = cases.map((sizes, at) => writer.caller(`case${at}`, results, sizes));
    return { writer, module: parseModule([writer.finish(results), ...callers].join('\n')) };
  }

  /** Runs the cases on one kernel, in which the sizes that they give are dynamic. Gives the templates that made it. */
  async function check(describe: Description, fixed: Sizes, cases: readonly Sizes[] = [{}]): Promise<string[]> {
    const written = write(describe, fixed, Object.keys(cases[0]), cases);
    const calls = cases.map((sizes, at) => [`case${at}`, inputsFor(written, { ...sizes, ...fixed })] as const);
    const interpreter = new Interpreter(written.module);
    const expected = calls.map(([name, inputs]) => interpreter.run(name, inputs));
    for (const [variant, results] of (await gpu.execute(written.module, capabilities, calls)).entries()) {
      cases.forEach((sizes, call) =>
        results[call].forEach((result, at) => {
          const place = `result ${at} of variant ${variant}, static ${JSON.stringify(fixed)}, dynamic ${JSON.stringify(sizes)}`;
          expect(firstDifference(result, expected[call][at]), place).toBeUndefined();
        }),
      );
    }
    return templatesOf(written.module);
  }

  function templatesOf(module: Operation): string[] {
    return scheduleExecutable(module.body.operations[0], capabilities).stages.map(({ template }) => template);
  }

  const shared: Checks = {
    hasF64: capabilities.hasF64,
    async checkDispatch(_, cases, describe, fixed = {}) {
      await check(describe, fixed, cases);
      for (const sizes of cases.toReversed().filter((_, at) => staticEvery < Infinity && at % staticEvery === 0))
        await check(describe, { ...sizes, ...fixed });
    },
    runnerOf:
      (describe, fixed, dynamic = []) =>
      async (sizes, inputs) => {
        const { module } = write(describe, fixed, dynamic, [sizes]);
        return (await gpu.execute(module, capabilities, [['case0', inputs]]))[0][0];
      },
  };
  const templatesFor = (describe: Description, fixed: Sizes) => templatesOf(write(describe, fixed, [], []).module);
  const kernelsFor = (describe: Description, fixed: Sizes, dynamic: readonly string[] = []) =>
    scheduleExecutable(write(describe, fixed, dynamic, []).module.body.operations[0], capabilities).stages.map(
      ({ variants }) => variants[0],
    );
  return { ...shared, capabilities, check, templatesFor, kernelsFor };
}
