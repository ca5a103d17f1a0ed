// Writes one WebAssembly function: its locals and its instructions, with branch depths worked out from labels.

import { ByteWriter } from './byte-writer.ts';
import { laneOpcodes, memoryLaneOpcodes, memoryOpcodes, plainOpcodes, valueTypeCodes } from './opcodes.ts';
import type {
  LaneInstruction,
  MemoryInstruction,
  MemoryLaneInstruction,
  PlainInstruction,
  ValueType,
} from './opcodes.ts';

/** A branch target: the end of a `block` or `if`, or the start of a `loop`. */
export interface Label {
  readonly depth: number;
}

export interface Signature {
  readonly parameters: readonly ValueType[];
  readonly results: readonly ValueType[];
}

const emptyBlockType = 0x40;

/** Every instruction returns the writer, so that calls chain in stack order. Parameters are the first locals. */
export class FunctionWriter {
  private readonly code = new ByteWriter();
  private readonly locals: ValueType[] = [];
  /** The stretches of `code` that differ with relaxed SIMD, and what they then become. */
  private readonly relaxations: { start: number; end: number; instruction?: PlainInstruction }[] = [];
  private depth = 0;

  constructor(
    /** The function's index in its module. */
    readonly index: number,
    readonly signature: Signature,
  ) {}

  /** Declares a local, which starts at zero, and returns its index. */
  local(type: ValueType): number {
    return this.signature.parameters.length + this.locals.push(type) - 1;
  }

  get(local: number): this {
    return this.indexed(0x20, local);
  }

  set(local: number): this {
    return this.indexed(0x21, local);
  }

  tee(local: number): this {
    return this.indexed(0x22, local);
  }

  i32(value: number): this {
    this.code.byte(0x41).signed(value);
    return this;
  }

  i64(value: bigint): this {
    this.code.byte(0x42).signed64(value);
    return this;
  }

  f32(value: number): this {
    this.code.byte(0x43).bytes(new Uint8Array(Float32Array.of(value).buffer));
    return this;
  }

  f64(value: number): this {
    this.code.byte(0x44).bytes(new Uint8Array(Float64Array.of(value).buffer));
    return this;
  }

  v128(bytes: ArrayLike<number>): this {
    this.opcode(0xfd_000c).bytes(bytes);
    return this;
  }

  op(instruction: PlainInstruction): this {
    this.opcode(plainOpcodes[instruction]);
    return this;
  }

  /** One instruction, which is another or none where the module is encoded with relaxed SIMD. */
  relaxable(portable: PlainInstruction, relaxed?: PlainInstruction): this {
    const start = this.code.length;
    this.op(portable);
    this.relaxations.push({ start, end: this.code.length, instruction: relaxed });
    return this;
  }

  get isRelaxable(): boolean {
    return this.relaxations.length > 0;
  }

  /** A load, store or atomic access at the address on the stack plus `offset`. */
  memory(instruction: MemoryInstruction, offset = 0): this {
    const [opcode, alignment] = memoryOpcodes[instruction];
    this.opcode(opcode).byte(alignment).unsigned(offset);
    return this;
  }

  memoryLane(instruction: MemoryLaneInstruction, offset: number, lane: number): this {
    const [opcode, alignment] = memoryLaneOpcodes[instruction];
    this.opcode(opcode).byte(alignment).unsigned(offset).byte(lane);
    return this;
  }

  lane(instruction: LaneInstruction, lane: number): this {
    this.opcode(laneOpcodes[instruction]).byte(lane);
    return this;
  }

  /** Picks 16 bytes out of the 32 of two vectors. */
  shuffle(bytes: readonly number[]): this {
    this.opcode(0xfd_000d).bytes(bytes);
    return this;
  }

  /** Takes destination, source and length. */
  memoryCopy(): this {
    this.opcode(0xfc_000a).byte(0).byte(0);
    return this;
  }

  call(callee: FunctionWriter): this {
    return this.indexed(0x10, callee.index);
  }

  /** Calls the table entry whose index is on top of the stack. `type` comes from `ModuleBuilder.type`. */
  callIndirect(type: number): this {
    this.code.byte(0x11).unsigned(type).byte(0);
    return this;
  }

  block(body: (end: Label) => void): this {
    return this.structured(0x02, body);
  }

  /** Falls out at the end of `body`; branch to `start` to repeat. */
  loop(body: (start: Label) => void): this {
    return this.structured(0x03, body);
  }

  /** Takes the condition from the stack. */
  if(then: (end: Label) => void, otherwise?: (end: Label) => void): this {
    return this.structured(0x04, (end) => {
      then(end);
      if (!otherwise) return;
      this.code.byte(0x05);
      otherwise(end);
    });
  }

  br(target: Label): this {
    return this.indexed(0x0c, this.depth - target.depth);
  }

  brIf(target: Label): this {
    return this.indexed(0x0d, this.depth - target.depth);
  }

  /** Appends the function's entry to a code section. */
  writeTo(section: ByteWriter, relaxedSimd: boolean): void {
    const runs: { type: ValueType; count: number }[] = [];
    for (const type of this.locals) {
      const last = runs.at(-1);
      if (last?.type === type) last.count++;
      else runs.push({ type, count: 1 });
    }
    const entry = new ByteWriter();
    entry.list(runs, ({ type, count }) => entry.unsigned(count).byte(valueTypeCodes[type]));
    const code = this.code.view();
    let copied = 0;
    for (const { start, end, instruction } of relaxedSimd ? this.relaxations : []) {
      while (copied < start) entry.byte(code[copied++]);
      if (instruction) writeOpcode(entry, plainOpcodes[instruction]);
      copied = end;
    }
    section.unsigned(entry.length + code.length - copied + 1);
    section.bytes(entry.view()).bytes(code.subarray(copied)).byte(0x0b);
  }

  private structured(opcode: number, body: (label: Label) => void): this {
    this.code.byte(opcode).byte(emptyBlockType);
    body({ depth: ++this.depth });
    this.depth--;
    this.code.byte(0x0b);
    return this;
  }

  private indexed(opcode: number, index: number): this {
    this.code.byte(opcode).unsigned(index);
    return this;
  }

  private opcode(opcode: number): ByteWriter {
    return writeOpcode(this.code, opcode);
  }
}

function writeOpcode(out: ByteWriter, opcode: number): ByteWriter {
  return opcode > 0xff ? out.byte(opcode >>> 16).unsigned(opcode & 0xffff) : out.byte(opcode);
}
