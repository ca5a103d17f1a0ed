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

/** One launch of a kernel. On a GPU, a dispatch of the program may take several. */
export interface DispatchDescription {
  /** Its position in the kernel table. */
  readonly kernel: number;
  /** The same object for each run of one dispatch of the program. */
  readonly site?: DispatchSite;
  /** True if an earlier launch began this run of the dispatch. */
  readonly continues: boolean;
  /** Of the whole dispatch, given with its first launch. */
  readonly flops?: number;
}

/** One round trip to the device, while profiling. Without a dispatch, it made copies or read results. */
export interface TimedCommands {
  readonly dispatch?: DispatchDescription;
  /** In milliseconds, by `performance.now()`. */
  readonly start: number;
  /** A GPU that has a clock gives the time of its commands alone, without the wait to reach it. */
  readonly duration: number;
}

export interface Observers {
  /** Takes the values of each `flow.tensor.trace`, with signless integers. By default they go to `console.error`. */
  readonly onTrace?: (key: string, values: readonly Tensor[]) => void;
  /** Makes each launch a round trip of its own, and takes the time of each round trip. */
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

/** Follows a call's dispatch instructions, of which any may have no work and so launch nothing. */
export class LaunchDescriber {
  #site: DispatchSite | undefined;
  #hasBegun = false;

  describe(
    { kernel, site, scalars, items, continues }: DispatchInstruction,
    numbers: readonly bigint[],
  ): DispatchDescription | undefined {
    if (!continues) [this.#site, this.#hasBegun] = [site, false];
    if (numbers[items] <= 0n) return undefined;
    if (this.#hasBegun) return { kernel, site: this.#site, continues: true };
    this.#hasBegun = true;
    const terms = this.#site?.flops?.map(([factor, ...positions]) =>
      positions.reduce((product, position) => product * Number(numbers[scalars[position]]), factor),
    );
    return { kernel, site: this.#site, continues: false, flops: terms?.reduce((sum, term) => sum + term, 0) };
  }
}
