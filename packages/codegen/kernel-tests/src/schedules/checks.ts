// What the tests of schedules are written in, for CPUs and GPUs alike.
import { flowDialect } from '@weft/dialect-flow';
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { parse, verify, type Operation } from '@weft/ir-core';
import { elementCount, tensorFromValues, tensorToNumbers, type ElementType, type Tensor } from '@weft/module-format';
import type { CpuChecks } from './check-dispatch.ts';
import type { DispatchWriter, Parameter, Sizes, TensorText } from './dispatch-writer.ts';

export type Description = (writer: DispatchWriter) => TensorText | TensorText[];

export interface Checks {
  readonly hasF64: boolean;
  /** For the tests that look into a CPU's kernels. */
  readonly cpu?: CpuChecks;
  /**
   * Compares with the interpreter: some cases with static sizes, and all of them with one dynamic kernel. On a CPU, `template`
   * must have made that.
   */
  checkDispatch(template: string, cases: readonly Sizes[], describe: Description, fixed?: Sizes): void | Promise<void>;
  /** Gives a function that runs a dispatch, whose sizes are dynamic unless `fixed`. Its results have the types of `like`. */
  runnerOf(
    describe: Description,
    fixed: Sizes,
    dynamic?: readonly string[],
  ): (sizes: Sizes, inputs: readonly Tensor[], like: readonly Tensor[]) => Tensor[] | Promise<Tensor[]>;
}

/** The rows of a table of tests that these checks can run. */
export function allowed<Row>({ hasF64 }: Checks, rows: readonly Row[]): Row[] {
  return rows.filter((row) => hasF64 || !JSON.stringify(row).includes('f64'));
}

export function parseModule(text: string): Operation {
  const module = parse(text, [...standardDialects, ...linalgDialects, flowDialect]);
  verify(module);
  return module;
}

export function inputsFor({ writer }: { writer: DispatchWriter }, sizes: Sizes): Tensor[] {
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

export function firstDifference(actual: Tensor, expected: Tensor): string | undefined {
  const tolerance = TOLERANCES[expected.type];
  const [found, wanted] = [actual, expected].map((tensor) => (tolerance ? tensorToNumbers(tensor) : [...tensor.data]));
  const agrees = (value: number | bigint, at: number): boolean =>
    Object.is(value, found[at]) ||
    Math.abs(Number(value) - Number(found[at])) < (tolerance ?? 0) * (1 + Math.abs(Number(value)));
  const at = wanted.findIndex((value, offset) => !agrees(value, offset));
  return at < 0 ? undefined : `element ${at} is ${found[at]}, not ${wanted[at]}`;
}
