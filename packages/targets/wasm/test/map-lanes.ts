// Applies an expression to columns of numbers through a compiled kernel, for tests.

import { buildKernel, type KernelBuilder, type Literal, type NumberType, type Value } from '@weft/kernel-ir';
import { runKernel } from './kernel-runner.ts';

export interface Column {
  readonly type: NumberType;
  readonly values: readonly Literal[];
}

export interface Variant {
  readonly lanes: number;
  readonly relaxedSimd?: boolean;
}

const arrays = {
  i1: Uint8Array,
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  f32: Float32Array,
  f64: Float64Array,
};

function toArray({ type, values }: Column, length: number) {
  const array = type === 'i64' ? new BigInt64Array(length) : new arrays[type](length);
  values.forEach((value, at) => (array[at] = type === 'i64' ? BigInt(value) : Number(value)));
  return array;
}

export function mapLanes(
  { lanes, relaxedSimd }: Variant,
  inputs: readonly Column[],
  body: (b: KernelBuilder, ...operands: Value[]) => Value,
): Literal[] {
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
  runKernel(kernel, { buffers: [...inputs.map((input) => toArray(input, items)), output], items, relaxedSimd });
  return [...output.subarray(0, count)];
}

/** Every pairing of two lists, as two columns. */
export function pairs<T>(firsts: readonly T[], seconds = firsts): [T[], T[]] {
  return [firsts.flatMap((first) => seconds.map(() => first)), firsts.flatMap(() => seconds)];
}
