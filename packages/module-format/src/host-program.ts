// The host program: a small structured register machine that computes sizes, manages buffers and orders dispatches.
// The compiler writes it into a module's manifest, and the runtime runs it to plan a call.

import type { ElementType } from './element-type.ts';

/** Indexes the number registers, each of which holds an exact integer of less than 1,000 bits. */
export type NumberRegister = number;

/** Indexes the buffer registers, each of which holds one counted reference to device memory until it is released. */
export type BufferRegister = number;

/** Values that cross the edge of a block. Passing a buffer moves its reference, so the source is not released. */
export interface Registers {
  readonly numbers: readonly NumberRegister[];
  readonly buffers: readonly BufferRegister[];
}

/** Instructions, and the values they hand to whatever contains them. */
export interface HostBlock {
  readonly body: readonly Instruction[];
  readonly yields: Registers;
}

/**
 * A function's body. On entry, argument `i` is in buffer register `i`, and the arguments' dynamic dims are in number
 * registers 0, 1 and so on. It yields its results and their dynamic dims in the same way, and then a buffer with
 * the new contents of each mutable argument.
 */
export type HostProgram = HostBlock;

/**
 * `div` and `rem` truncate, and `floordiv` and `mod` round down. As in kernels, dividing by zero gives -1 and leaves the
 * dividend as the remainder. Comparisons give 0 or 1.
 */
export type BinaryOperator =
  | 'add'
  | 'sub'
  | 'mul'
  | 'div'
  | 'rem'
  | 'floordiv'
  | 'mod'
  | 'min'
  | 'max'
  | 'and'
  | 'or'
  | 'xor'
  | 'shl'
  | 'shr'
  | 'eq'
  | 'ne'
  | 'lt'
  | 'le';

/** As IEEE 754 defines them. `min` and `max` propagate NaN, and comparisons give 0 or 1. */
export type FloatOperator = 'add' | 'sub' | 'mul' | 'div' | 'min' | 'max' | 'eq' | 'lt';

/** Instructions on numbers. */
export type NumberInstruction =
  /** `value` is decimal text, because JSON has no 64-bit integers. */
  | { op: 'const'; result: NumberRegister; value: string }
  | { op: BinaryOperator; result: NumberRegister; left: NumberRegister; right: NumberRegister }
  /** A register holds a float as the signed integer with its bits. */
  | {
      op: 'float';
      operator: FloatOperator;
      bits: 32 | 64;
      result: NumberRegister;
      left: NumberRegister;
      right: NumberRegister;
    }
  | { op: 'select'; result: NumberRegister; condition: NumberRegister; ifTrue: NumberRegister; ifFalse: NumberRegister }
  /** Keeps the low `bits` bits, as a signed or an unsigned integer. */
  | { op: 'wrap'; result: NumberRegister; source: NumberRegister; bits: number; signed: boolean }
  /** Fails the call if `condition` is 0. `{i}` in the message stands for `values[i]`. */
  | { op: 'assert'; condition: NumberRegister; message: string; values: readonly NumberRegister[] };

/** Runs a kernel over `items` independent work items. */
export interface DispatchInstruction {
  op: 'dispatch';
  kernel: number;
  /** Operands, then results. A tied result appears in both places. */
  bindings: readonly BufferRegister[];
  scalars: readonly NumberRegister[];
  items: NumberRegister;
  /** The estimated cost of one item, in multiply-adds. */
  itemCost: NumberRegister;
  /** Bytes of private memory that each thread needs. */
  scratch: NumberRegister;
  site?: DispatchSite;
  /** True if it and the one before are launches of one dispatch of the program, which the first one's site describes. */
  continues?: boolean;
}

/** What a profile says of a dispatch. Running it needs none of this. */
export interface DispatchSite {
  /** The line of its root op in the compiled text. */
  line?: number;
  /** Where the exporter says that op came from: `attention.py:41`, or an ONNX node's name. */
  origin?: string;
  /** Its floating-point operations, as a sum of terms. A term is a factor, then the positions of scalars to multiply it by. */
  flops?: readonly (readonly number[])[];
}

/** Instructions on buffers. Sizes and offsets are in bytes. */
export type BufferInstruction =
  | { op: 'alloc'; result: BufferRegister; size: NumberRegister }
  /** Another reference to the memory of `source`. A slice has a `size`, and is copied if the device can't bind it where it lies. */
  | { op: 'view'; result: BufferRegister; source: BufferRegister; offset: NumberRegister; size?: NumberRegister }
  | { op: 'release'; buffer: BufferRegister }
  /** Makes `buffer` safe to overwrite: unless it is the only reference to a temporary, it becomes a fresh copy. */
  | { op: 'own'; buffer: BufferRegister; size: NumberRegister }
  /** The value that a global has at this point: a later store does not change it. */
  | { op: 'load'; result: BufferRegister; global: number }
  | { op: 'store'; global: number; source: BufferRegister }
  | DispatchInstruction;

/** Waits for the device, and reads the signed integer at the start of `source`. */
export interface ReadInstruction {
  op: 'read';
  result: NumberRegister;
  source: BufferRegister;
  size: 1 | 2 | 4 | 8;
}

/** Waits for the device, and fills `target` with an external parameter. Only an initializer may. */
export interface FetchInstruction {
  op: 'fetch';
  target: BufferRegister;
  parameter: number;
}

/** Waits for the device, and hands values to the trace callback. */
export interface TraceInstruction {
  op: 'trace';
  key: string;
  values: readonly TracedValue[];
}

/** A tensor or one integer to trace. */
export type TracedValue = { type: ElementType } & (
  { buffer: BufferRegister; shape: readonly NumberRegister[] } | { number: NumberRegister }
);

/** Structured control flow. */
export type ControlInstruction =
  | { op: 'if'; condition: NumberRegister; ifTrue: HostBlock; ifFalse: HostBlock; results: Registers }
  /** `results` starts as `initial`, takes what `loop` yields each time round, and is how `loop` sees those values. */
  | {
      op: 'for';
      counter: NumberRegister;
      lower: NumberRegister;
      upper: NumberRegister;
      step: NumberRegister;
      initial: Registers;
      loop: HostBlock;
      results: Registers;
    }
  /** `before` takes `carried` and yields `results`; while `condition` holds, `after` takes those and yields `carried`. */
  | {
      op: 'while';
      initial: Registers;
      carried: Registers;
      before: HostBlock;
      condition: NumberRegister;
      after: HostBlock;
      results: Registers;
    };

/** One step of a host program. */
export type Instruction =
  NumberInstruction | BufferInstruction | ReadInstruction | FetchInstruction | TraceInstruction | ControlInstruction;

/** Each dispatch in the program counts once, however often a loop runs it and however many launches it takes. */
export function countDispatches({ body }: HostBlock): number {
  let count = 0;
  for (const instruction of body) {
    if (instruction.op === 'dispatch') count += instruction.continues ? 0 : 1;
    else if (instruction.op === 'if')
      count += countDispatches(instruction.ifTrue) + countDispatches(instruction.ifFalse);
    else if (instruction.op === 'for') count += countDispatches(instruction.loop);
    else if (instruction.op === 'while')
      count += countDispatches(instruction.before) + countDispatches(instruction.after);
  }
  return count;
}
