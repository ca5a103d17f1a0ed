// Compiles the scalar ops of a body, once, into closures over registers.
import { Block, elementOf, isScalar, UnsupportedError } from '@weft/ir-core';
import type { OpDefinition, Operation, Value } from '@weft/ir-core';
import { linalg } from '@weft/dialect-linalg';
import { arith, scalarValueOf, tensor } from '@weft/dialect-standard';
import type { Tensor } from '@weft/module-format';
import { poisonedTensor, stridesOf, tensorFromScalar } from '../storage.ts';
import { conversions } from './conversions.ts';
import { floatOps } from './float-ops.ts';
import { integerOps } from './integer-ops.ts';
import { Registers, sequence, type Register, type Step, type Transfer } from './registers.ts';

const COMPILERS = new Map([...integerOps, ...floatOps, ...conversions]);

/** The ops that apply to scalars, and to tensors element by element. */
export const elementwiseOps: readonly OpDefinition[] = [...COMPILERS.keys()];

export type Adjuster = (op: Operation) => ((value: number) => number) | undefined;

export class ScalarProgram {
  readonly registers: Registers;
  readonly arguments: readonly Register[];
  readonly results: readonly Register[];
  /** Where the enclosing loops are, for `linalg.index`. */
  readonly position: number[] = [];
  readonly run: Step;
  private carrySteps: readonly Step[] | undefined;
  private readonly assigned = new Map<Value, Register>();
  /** What to do with each value from outside, whenever it changes. */
  private readonly captures: [Value, (value: Tensor) => void][] = [];

  /** A lone op takes its operands as arguments, and works on their elements. */
  constructor(
    source: Block | Operation,
    private readonly adjust: Adjuster,
  ) {
    const isBlock = source instanceof Block;
    const [ops, parameters] = isBlock ? [source.operations, source.arguments] : [[source], source.operands];
    const capacity = ops.reduce((count, op) => count + 1 + 2 * op.operands.length, parameters.length);
    this.registers = new Registers(capacity);
    this.arguments = parameters.map((value) => this.assign(value));
    this.run = sequence(ops.flatMap((op) => (op.has('terminator') ? [] : (this.compile(op) ?? []))));
    this.results = (isBlock ? source.terminator.operands : source.results).map((value) => this.registerOf(value));
  }

  /** Fetches the values that the body uses from outside. */
  bind(valueOf: (value: Value) => Tensor): this {
    for (const [value, accept] of this.captures) accept(valueOf(value));
    return this;
  }

  /** The steps that pass the results of a reduction's body back to its last arguments. */
  get carry(): readonly Step[] {
    if (this.carrySteps) return this.carrySteps;
    const { registers, results } = this;
    const accumulators = this.arguments.slice(-results.length);
    // A result that is itself an accumulator could be overwritten before it is moved, so it is saved first.
    const saved = results.map((result) => (accumulators.includes(result) ? registers.allocate(result.type) : result));
    return (this.carrySteps = [
      ...results.flatMap((result, at) => (saved[at] === result ? [] : registers.move(saved[at], result))),
      ...accumulators.map((accumulator, at) => registers.move(accumulator, saved[at])),
    ]);
  }

  loader(argument: number, source: Tensor): Transfer {
    return this.registers.loader(this.arguments[argument], source);
  }

  storer(result: number, target: Tensor): Transfer {
    return this.registers.storer(this.results[result], target);
  }

  /** For a body whose arguments are indices. */
  setIndices(position: readonly number[]): void {
    this.arguments.forEach(({ slot }, axis) => this.registers.setLong(slot, position[axis]));
  }

  private assign(value: Value): Register {
    const type = elementOf(value.type);
    if (!isScalar(type)) throw new UnsupportedError(`values of type ${type.text} are not supported`, value.location);
    const register = this.registers.allocate(type);
    this.assigned.set(value, register);
    return register;
  }

  private registerOf(value: Value): Register {
    const known = this.assigned.get(value);
    if (known) return known;
    const register = this.assign(value);
    this.captures.push([value, (scalar) => this.registers.loader(register, scalar)(0)]);
    return register;
  }

  /** An op whose result is the same throughout the loops needs no step. */
  private compile(op: Operation): Step | undefined {
    const { registers, position } = this;
    const compiler = COMPILERS.get(op.definition);
    if (compiler) {
      const operands = op.operands.map((value) => this.registerOf(value));
      const result = this.assign(op.result);
      const [step, adjustment] = [compiler(registers, result, operands, op), this.adjust(op)];
      if (!adjustment) return step;
      const [floats, at] = registers.numberAt(result);
      return sequence([step, () => void (floats[at] = adjustment(floats[at]))]);
    }
    if (tensor.extract.is(op)) return this.compileExtract(op);
    if (linalg.indexOp.is(op)) {
      const [{ slot }, { dim }] = [this.assign(op.result), linalg.indexOp.read(op)];
      return () => registers.setLong(slot, position[dim]);
    }
    const constant = arith.constant.match(op)?.value;
    if (constant && constant.kind !== 'dense') {
      registers.loader(this.assign(op.result), tensorFromScalar(constant))(0);
    } else if (tensor.dim.is(op)) {
      const [{ slot }, { source, axis }] = [this.assign(op.result), tensor.dim.read(op)];
      this.captures.push([source, ({ shape }) => registers.setLong(slot, shape[Number(scalarValueOf(axis))])]);
    } else {
      throw new UnsupportedError(`'${op.name}' is not supported in the body of an op`, op.location);
    }
    return undefined;
  }

  private compileExtract(op: Operation): Step {
    const { source, indices } = tensor.extract.read(op);
    const [{ registers }, result] = [this, this.assign(op.result)];
    const slots = indices.map((value) => this.registerOf(value).slot);
    let [lasts, strides]: number[][] = [];
    let load: Transfer;
    const accept = (given: Tensor): void => {
      // Reading an empty tensor is harmless as long as a `select` discards what was read.
      const ones = given.shape.map(() => 1);
      const readable = given.data.length > 0 ? given : poisonedTensor(given.type, ones);
      [lasts, strides] = [readable.shape.map((size) => size - 1), stridesOf(readable.shape)];
      load = registers.loader(result, readable);
    };
    this.captures.push([source, accept]);
    return () => {
      let offset = 0;
      for (let axis = 0; axis < slots.length; axis++) {
        offset += Math.max(0, Math.min(registers.longAt(slots[axis]), lasts[axis])) * strides[axis];
      }
      load(offset);
    };
  }
}
