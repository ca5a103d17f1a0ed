// Applies an expression to columns of numbers through a compiled kernel.

import { buildKernel, type KernelBuilder, type Literal, type NumberType, type Value } from '@weft/kernel-ir';
import { expect } from 'vitest';
import { launch, type Processor } from '../processor.ts';

export interface Column {
  readonly type: NumberType;
  readonly values: readonly Literal[];
}

export interface Variant {
  readonly processor: Processor;
  readonly lanes: number;
}

export type Body = (b: KernelBuilder, ...operands: Value[]) => Value;

export interface Check {
  readonly name: string;
  readonly inputs: readonly Column[];
  readonly body: Body;
  readonly expected: readonly Literal[];
  /** In place of the variant's. */
  readonly lanes?: number;
}

const arrays = {
  i1: Uint8Array,
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  f32: Float32Array,
  f64: Float64Array,
};

export function toArray({ type, values }: Column, length: number) {
  const array = type === 'i64' ? new BigInt64Array(length) : new arrays[type](length);
  values.forEach((value, at) => (array[at] = type === 'i64' ? BigInt(value) : Number(value)));
  return array;
}

function prepare(lanes: number, inputs: readonly Column[], body: Body) {
  const count = inputs[0].values.length;
  const items = Math.ceil(count / lanes) * lanes;
  let resultType = inputs[0].type;
  const kernel = buildKernel({ name: 'map', bindings: inputs.length + 1 }, (b, { begin, end, bindings }) =>
    b.loop(begin, end, lanes, (index) => {
      const result = body(b, ...inputs.map(({ type }, at) => b.load(type, bindings[at], index, lanes)));
      if (result.type !== 'pointer') resultType = result.type;
      b.store(resultType, bindings[inputs.length], index, b.splat(result, lanes));
    }),
  );
  const output = toArray({ type: resultType, values: [] }, items);
  const buffers = [...inputs.map((input) => toArray(input, items)), output];
  return {
    kernel,
    buffers,
    calls: [[0, items, -1] as const],
    results: (): Literal[] => [...output.subarray(0, count)],
  };
}

export function mapLanes({ processor, lanes }: Variant, inputs: readonly Column[], body: Body): Literal[] {
  const prepared = prepare(lanes, inputs, body);
  launch(processor, prepared);
  return prepared.results();
}

/** Makes many checks with one build. */
export function expectLanes(variant: Variant, checks: readonly Check[]): void {
  const prepared = checks.map(({ inputs, body, lanes = variant.lanes }) => prepare(lanes, inputs, body));
  launch(variant.processor, ...prepared);
  expectResults(
    checks,
    prepared.map(({ results }) => results()),
  );
}

export function expectResults(checks: readonly Check[], allResults: readonly (readonly Literal[])[]): void {
  checks.forEach(({ name, inputs, expected }, position) => {
    const results = allResults[position];
    const at = Math.max(
      results.findIndex((result, at) => !Object.is(result, expected[at])),
      0,
    );
    expect
      .soft(results[at], `${name}, of ${inputs.map(({ values }) => values[at]).join(', ')} at ${at}`)
      .toBe(expected[at]);
  });
}

/** Every pairing of two lists, as two columns. */
export function pairs<T>(firsts: readonly T[], seconds = firsts): [T[], T[]] {
  return [firsts.flatMap((first) => seconds.map(() => first)), firsts.flatMap(() => seconds)];
}
