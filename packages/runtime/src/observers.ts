// What a caller may watch while a model runs: the values that it traces, and the time that each dispatch takes.

import {
  elementCount,
  elementSize,
  elementWidth,
  formatTensorType,
  tensorFromBytes,
  tensorToNumbers,
} from '@weft/module-format';
import type { DispatchInstruction, DispatchSite, ElementType, Tensor, TracedValue } from '@weft/module-format';
import type { BufferPlanner } from './buffers.ts';
import type { ByteRange } from './device.ts';

/** One run of a dispatch. */
export interface DispatchDescription {
  /** Its position in the kernel table. */
  readonly kernel: number;
  /** The same object for each run of one dispatch of the program. */
  readonly site?: DispatchSite;
  readonly flops?: number;
}

/** One round trip to the device, while profiling. Without a dispatch, it made copies or read results. */
export interface TimedCommands {
  readonly dispatch?: DispatchDescription;
  /** In milliseconds, by `performance.now()`. */
  readonly start: number;
  readonly duration: number;
}

export interface Observers {
  /** Takes the values of each `flow.tensor.trace`, with signless integers. By default they go to `console.error`. */
  readonly onTrace?: (key: string, values: readonly Tensor[]) => void;
  /** Makes each dispatch a round trip of its own, and takes the time of each round trip. */
  readonly onCommands?: (commands: TimedCommands) => void;
}

const MOST_PRINTED = 1024;

export function printTrace(key: string, values: readonly Tensor[]): void {
  const lines = values.map(({ type, shape, data }) => {
    const numbers = tensorToNumbers({ type, shape, data: data.subarray(0, MOST_PRINTED) });
    return `${formatTensorType(type, shape)}=${numbers.join(' ')}${data.length > MOST_PRINTED ? '...' : ''}`;
  });
  console.error([`=== ${key} ===`, ...lines, ''].join('\n'));
}

/** What to read from the device for a trace, and how to make tensors of it. */
export function tracedTensors(
  values: readonly TracedValue[],
  numbers: readonly bigint[],
  buffers: BufferPlanner,
): { ranges: ByteRange[]; tensorsFrom(contents: readonly Uint8Array[]): Tensor[] } {
  const shapes = values.map((value) => ('shape' in value ? value.shape.map((size) => Number(numbers[size])) : []));
  const sizes = values.map(({ type }, at) => elementCount(shapes[at]) * elementSize(type));
  return {
    ranges: values.map((value, at) => ('buffer' in value ? buffers.range(value.buffer, sizes[at]) : NOTHING)),
    tensorsFrom: (contents) =>
      values.map((value, at) => {
        const bytes = 'number' in value ? bytesOf(numbers[value.number], value.type, sizes[at]) : contents[at];
        return tensorFromBytes(value.type, shapes[at], bytes);
      }),
  };
}

const NOTHING: ByteRange = { address: 0, size: 0 };

function bytesOf(integer: bigint, type: ElementType, size: number): Uint8Array {
  return new Uint8Array(BigUint64Array.of(BigInt.asUintN(elementWidth(type), integer)).buffer, 0, size);
}

export function describeDispatch(
  { kernel, site, scalars }: DispatchInstruction,
  numbers: readonly bigint[],
): DispatchDescription {
  const terms = site?.flops?.map(([factor, ...positions]) =>
    positions.reduce((product, position) => product * Number(numbers[scalars[position]]), factor),
  );
  return { kernel, site, flops: terms?.reduce((sum, term) => sum + term, 0) };
}
