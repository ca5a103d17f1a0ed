// Runs a host program for given argument shapes, and so turns it into flat command tables.

import { elementCount, elementSize, formatTensorType, WeftError } from '@weft/module-format';
import type {
  BufferInstruction,
  ControlInstruction,
  DispatchInstruction,
  ElementType,
  ExportedFunction,
  HostBlock,
  Registers,
  TraceInstruction,
} from '@weft/module-format';
import { compute } from './arithmetic.ts';
import { BufferPlanner } from './buffers.ts';
import type { Chunking } from './chunking.ts';
import { LARGEST_TABLE } from './command-table.ts';
import type { ByteRange, Effort } from './device.ts';
import type { MemoryLayout } from './memory-layout.ts';
import { LaunchDescriber, tracedTensors } from './observers.ts';
import type { DispatchDescription, Observers } from './observers.ts';

/** One round trip to the device. */
export interface Submission {
  readonly memoryEnd: number;
  readonly table: Uint32Array;
  readonly effort: Effort;
  readonly reads: readonly ByteRange[];
  /** The globals that the call has stored to by the end of the table. */
  readonly stored: readonly number[];
  /** A parameter to write once the table has run. */
  readonly fetch?: { readonly parameter: number; readonly room: ByteRange };
  /** While profiling: the one dispatch that the table holds. */
  readonly dispatch?: DispatchDescription;
}

/** All that a plan depends on, but for what the call reads back. */
export interface Situation {
  readonly callee: ExportedFunction;
  readonly inputs: readonly PlannedArgument[];
  /** The positions of the results that stay on the device. */
  readonly keep: readonly number[];
  /** The memory of all the tensors that are on the device, in order. */
  readonly occupied: readonly ByteRange[];
  /** The globals that may be stored to, but not loaded before that. */
  readonly damaged?: readonly number[];
  /** Whether the call has a signal. */
  readonly isAbortable?: boolean;
}

export interface PlannedArgument {
  readonly shape: readonly number[];
  /** Where it is, if it is on the device. */
  readonly address?: number;
  /** Whether it is on the device and must be left as it is. */
  readonly isBorrowed?: boolean;
}

/** A call's last submission. It reads the results and then the mutable arguments, but for those that stay. */
export interface Completion extends Submission {
  /** Of every result. */
  readonly shapes: readonly (readonly number[])[];
  /** For each result and then each mutable argument, where it stays on the device, if it does. */
  readonly homes: readonly (ByteRange | undefined)[];
}

/** Yields each submission that must run before planning can go on, and is resumed with what that read. */
type Planning<Result> = Generator<Submission, Result, readonly Uint8Array[]>;

/** Leaves room for the commands of one more instruction. */
const FLUSH_SIZE = LARGEST_TABLE - (64 << 10);

/**
 * Planning yields after this many instructions and carried values, some tens of milliseconds, even if they gave no command. So no loop can hold
 * the event loop. A loop that dispatches mostly fills its table first.
 */
const MOST_INSTRUCTIONS = 2 ** 19;

/** A GPU can be stopped only between tables. This is tens of milliseconds on one, beside which a round trip costs little. */
const LARGEST_ABORTABLE_TABLE = 1e11;

/** Plans one call. */
export class Planner {
  readonly #numbers: bigint[] = [];
  readonly #situation: Situation;
  readonly #observers: Observers;
  readonly #launches = new LaunchDescriber();
  readonly #layout: MemoryLayout;
  readonly #largestTable: number;
  readonly #stored = new Set<number>();
  /** Since the last submission. */
  #instructions = 0;
  readonly buffers: BufferPlanner;
  /** Where the arguments are, or must be written before the first submission. */
  readonly argumentAddresses: readonly number[];

  constructor(situation: Situation, layout: MemoryLayout, chunking: Chunking, observers: Observers = {}) {
    this.#situation = situation;
    this.#observers = observers;
    this.#layout = layout;
    const limits = situation.isAbortable ? chunking.whenAbortable : undefined;
    this.#largestTable = situation.isAbortable ? (limits?.largestTable ?? LARGEST_ABORTABLE_TABLE) : Infinity;
    this.buffers = new BufferPlanner(this.#numbers, layout, { ...chunking, ...limits }, situation.occupied);
    this.argumentAddresses = situation.callee.signature.inputs.map((spec, index) => {
      const { shape, address, isBorrowed } = situation.inputs[index];
      for (const [axis, size] of shape.entries()) if (spec.shape[axis] === null) this.#numbers.push(BigInt(size));
      const size = byteSize(spec.type, shape);
      if (address === undefined) return this.buffers.allocate(index, size);
      this.buffers.adopt(index, { address, size }, !isBorrowed);
      return address;
    });
  }

  *plan(): Planning<Completion> {
    const { callee, inputs, keep } = this.#situation;
    const { program, signature } = callee;
    yield* this.#block(program);
    const dims = program.yields.numbers.map((register) => Number(this.#numbers[register]));
    let next = 0;
    const shapes = signature.outputs.map(({ shape }) => shape.map((size) => size ?? dims[next++]));
    const yielded = signature.outputs.map(({ type }, index) => {
      if (shapes[index].some((size) => size < 0)) {
        throw new WeftError(`these inputs give result ${index} the type ${formatTensorType(type, shapes[index])}`);
      }
      return { size: byteSize(type, shapes[index]), stays: keep.includes(index) };
    });
    signature.inputs.forEach(({ type, mutable }, index) => {
      const { shape, address } = inputs[index];
      if (mutable) yielded.push({ size: byteSize(type, shape), stays: address !== undefined });
    });

    const reads: ByteRange[] = [];
    const homes: (ByteRange | undefined)[] = [];
    for (const [index, { size, stays }] of yielded.entries()) {
      const register = program.yields.buffers[index];
      homes.push(stays ? { address: this.buffers.isolate(register, size), size } : undefined);
      if (!stays) reads.push(this.buffers.range(register, size));
      if (this.buffers.tableSize > FLUSH_SIZE) yield this.#flush([]);
    }
    return { ...this.#flush(reads), shapes, homes };
  }

  #flush(reads: readonly ByteRange[]): Submission {
    this.#instructions = 0;
    return { memoryEnd: this.buffers.memoryEnd, ...this.buffers.takeTable(), reads, stored: [...this.#stored] };
  }

  *#block({ body, yields }: HostBlock): Planning<void> {
    if (this.#instructions > MOST_INSTRUCTIONS) yield this.#flush([]);
    this.#instructions += 1 + body.length + yields.numbers.length + yields.buffers.length;
    for (const instruction of body) {
      switch (instruction.op) {
        case 'if':
        case 'for':
        case 'while':
          yield* this.#control(instruction);
          break;
        case 'read': {
          const [bytes] = yield this.#flush([this.buffers.range(instruction.source, instruction.size)]);
          const bits = bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
          this.#numbers[instruction.result] = BigInt.asIntN(8 * instruction.size, bits);
          break;
        }
        case 'fetch': {
          const room = this.buffers.rest(instruction.target);
          yield { ...this.#flush([]), fetch: { parameter: instruction.parameter, room } };
          break;
        }
        case 'trace':
          yield* this.#trace(instruction);
          break;
        case 'load':
          this.#checkIntact(instruction.global);
          this.buffers.execute(instruction);
          break;
        case 'store':
          yield* this.#store(instruction);
          break;
        case 'alloc':
        case 'view':
        case 'release':
        case 'own':
        case 'dispatch':
          if (instruction.op === 'dispatch' && this.#observers.onCommands) yield* this.#dispatchAlone(instruction);
          else this.buffers.execute(instruction);
          if (this.buffers.tableSize > FLUSH_SIZE || this.buffers.tableWork > this.#largestTable) yield this.#flush([]);
          break;
        default:
          compute(instruction, this.#numbers);
      }
    }
  }

  #checkIntact(global: number): void {
    if (!this.#situation.damaged?.includes(global) || this.#stored.has(global)) return;
    throw new WeftError(
      `the global '${this.#layout.names[global]}' was lost when a call that was updating it failed; load the model again`,
    );
  }

  *#store(instruction: Extract<BufferInstruction, { op: 'store' }>): Planning<void> {
    // An abort during the work that comes before the first store then leaves the model's state whole.
    if (this.#situation.isAbortable && this.#stored.size === 0 && this.buffers.tableSize > 0) yield this.#flush([]);
    this.#stored.add(instruction.global);
    this.buffers.execute(instruction);
    if (this.buffers.tableSize > FLUSH_SIZE) yield this.#flush([]);
  }

  *#trace({ key, values }: TraceInstruction): Planning<void> {
    const { ranges, tensorsFrom } = tracedTensors(values, this.#numbers, this.buffers);
    const contents = yield this.#flush(ranges);
    this.#observers.onTrace?.(key, tensorsFrom(contents));
  }

  *#dispatchAlone(instruction: DispatchInstruction): Planning<void> {
    if (this.buffers.tableSize > 0) yield this.#flush([]);
    this.buffers.execute(instruction);
    const dispatch = this.#launches.describe(instruction, this.#numbers);
    if (dispatch) yield { ...this.#flush([]), dispatch };
  }

  *#control(instruction: ControlInstruction): Planning<void> {
    const numbers = this.#numbers;
    const { results } = instruction;
    switch (instruction.op) {
      case 'if': {
        const taken = numbers[instruction.condition] ? instruction.ifTrue : instruction.ifFalse;
        yield* this.#block(taken);
        return this.#move(results, taken.yields);
      }
      case 'for': {
        const { counter, lower, upper, step, loop } = instruction;
        if (numbers[step] <= 0n) throw new WeftError(`a loop's step must be positive, but is ${numbers[step]}`);
        this.#move(results, instruction.initial);
        for (numbers[counter] = numbers[lower]; numbers[counter] < numbers[upper]; numbers[counter] += numbers[step]) {
          yield* this.#block(loop);
          this.#move(results, loop.yields);
        }
        return;
      }
      case 'while': {
        const { carried, before, condition, after } = instruction;
        this.#move(carried, instruction.initial);
        for (;;) {
          yield* this.#block(before);
          this.#move(results, before.yields);
          if (!numbers[condition]) return;
          yield* this.#block(after);
          this.#move(carried, after.yields);
        }
      }
    }
  }

  #move(targets: Registers, sources: Registers): void {
    moveAtOnce(this.#numbers, targets.numbers, sources.numbers);
    moveAtOnce(this.buffers.registers, targets.buffers, sources.buffers);
  }
}

function byteSize(type: ElementType, shape: readonly number[]): number {
  return elementCount(shape) * elementSize(type);
}

/** Reads every source before it writes any target, since a loop may swap its values. */
function moveAtOnce<T>(registers: T[], targets: readonly number[], sources: readonly number[]): void {
  sources.map((source) => registers[source]).forEach((value, index) => (registers[targets[index]] = value));
}
