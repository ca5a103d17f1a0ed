// Builds the pure expressions of a function. Numbers become constants and scalars become vectors as needed.

import { normaliseLiteral } from './fold.ts';
import type { Expression, Literal, Value } from './ir.ts';
import { arithmetic, type ArithmeticOp, type Op } from './operations.ts';
import { Scopes } from './scopes.ts';
import { isUniform, simplify } from './simplify.ts';
import { bitsType, bitWidth, formatType, isFloat, isInteger, narrowFloatTypes } from './types.ts';
import type { LaneType, NarrowFloatType, NumberType } from './types.ts';

/** A literal takes the type of the values beside it, or i32 if there are none. */
export type Operand = Value | Literal;

/** Offered each expression that cannot be simplified. It returns a replacement, or nothing to keep it. */
export type Lowering = (expression: Expression) => Value | undefined;

const none: readonly never[] = [];

export class ExpressionBuilder {
  protected readonly scopes = new Scopes();

  constructor(private readonly lower?: Lowering) {}

  constant(type: LaneType, literal: Literal, lanes = 1): Value {
    return this.scopes.constant(type, lanes, normaliseLiteral(type, literal));
  }

  /** An i32 from a literal; a value as it is. */
  index(operand: Operand): Value {
    if (typeof operand !== 'object') return this.constant('i32', operand);
    if (operand.type !== 'i32') throw new Error(`an index must be an i32, not ${formatType(operand)}`);
    return operand;
  }

  /** Any arithmetic operation, by name. The common ones also have methods. */
  apply(op: ArithmeticOp, ...inputs: Operand[]): Value {
    const { arity, domain, commutative, comparison } = arithmetic[op];
    const operands = this.unify(op, inputs);
    const { type, lanes } = operands[0];
    const accepted = isFloat(type) ? domain !== 'integer' : isInteger(type) && domain !== 'float';
    if (!accepted || operands.length !== arity) {
      throw new Error(`'${op}' does not take (${operands.map(formatType).join(', ')})`);
    }
    if (commutative && rank(operands[0]) > rank(operands[1])) operands.reverse();
    return this.make(op, comparison ? 'i1' : type, lanes, operands);
  }

  add(x: Operand, y: Operand): Value {
    return this.apply('add', x, y);
  }

  sub(x: Operand, y: Operand): Value {
    return this.apply('sub', x, y);
  }

  mul(x: Operand, y: Operand): Value {
    return this.apply('mul', x, y);
  }

  div(x: Operand, y: Operand): Value {
    return this.apply('div', x, y);
  }

  divU(x: Operand, y: Operand): Value {
    return this.apply('divU', x, y);
  }

  rem(x: Operand, y: Operand): Value {
    return this.apply('rem', x, y);
  }

  remU(x: Operand, y: Operand): Value {
    return this.apply('remU', x, y);
  }

  min(x: Operand, y: Operand): Value {
    return this.apply('min', x, y);
  }

  max(x: Operand, y: Operand): Value {
    return this.apply('max', x, y);
  }

  and(x: Operand, y: Operand): Value {
    return this.apply('and', x, y);
  }

  or(x: Operand, y: Operand): Value {
    return this.apply('or', x, y);
  }

  xor(x: Operand, y: Operand): Value {
    return this.apply('xor', x, y);
  }

  shl(x: Operand, y: Operand): Value {
    return this.apply('shl', x, y);
  }

  shr(x: Operand, y: Operand): Value {
    return this.apply('shr', x, y);
  }

  shrU(x: Operand, y: Operand): Value {
    return this.apply('shrU', x, y);
  }

  eq(x: Operand, y: Operand): Value {
    return this.apply('eq', x, y);
  }

  ne(x: Operand, y: Operand): Value {
    return this.apply('ne', x, y);
  }

  lt(x: Operand, y: Operand): Value {
    return this.apply('lt', x, y);
  }

  le(x: Operand, y: Operand): Value {
    return this.apply('le', x, y);
  }

  abs(x: Value): Value {
    return this.apply('abs', x);
  }

  neg(x: Value): Value {
    return this.apply('neg', x);
  }

  gt(x: Operand, y: Operand): Value {
    return this.lt(y, x);
  }

  ge(x: Operand, y: Operand): Value {
    return this.le(y, x);
  }

  not(x: Value): Value {
    return this.xor(x, -1);
  }

  /** x * y + z, fused or not as the target likes. */
  mulAdd(x: Operand, y: Operand, z: Operand): Value {
    return this.apply('mulAdd', x, y, z);
  }

  select(condition: Value, whenTrue: Operand, whenFalse: Operand): Value {
    if (condition.type !== 'i1') throw new Error(`a condition must be an i1, not ${formatType(condition)}`);
    const [x, y] = this.unify('select', [whenTrue, whenFalse], condition.lanes);
    const test = isUniform(condition) ? this.extract(condition, 0) : this.splat(condition, x.lanes);
    return this.make('select', x.type, x.lanes, [test, x, y]);
  }

  /** Converts between any two number types, reading or producing integers as signed. A true i1 is then -1. */
  convert(x: Value, type: NumberType): Value {
    return this.make('convert', type, x.lanes, [x]);
  }

  /** Converts between any two number types, reading or producing integers as unsigned. */
  convertU(x: Value, type: NumberType): Value {
    const signMatters = isFloat(x.type) ? !isFloat(type) : isFloat(type) || bitWidth(type) > bitWidth(x.type);
    return this.make(signMatters ? 'convertU' : 'convert', type, x.lanes, [x]);
  }

  bitcast(x: Value, type: NumberType): Value {
    if (bitWidth(x.type) !== bitWidth(type)) throw new Error(`cannot bitcast ${x.type} to ${type}`);
    return this.make('bitcast', type, x.lanes, [x]);
  }

  /** The i8 or i16 that encodes the narrow float nearest to an f32 or f64. */
  toBits(format: NarrowFloatType, x: Value): Value {
    if (!isFloat(x.type)) throw new Error(`cannot round ${x.type} to ${format}`);
    return this.make('toBits', bitsType(format), x.lanes, [x], [narrowFloatTypes.indexOf(format)]);
  }

  /** The f32 that an i8 or i16 encodes. */
  fromBits(format: NarrowFloatType, bits: Value): Value {
    const type = bitsType(format);
    if (bits.type !== type) throw new Error(`the bits of ${format} must be an ${type}, not ${bits.type}`);
    return this.make('fromBits', 'f32', bits.lanes, [bits], [narrowFloatTypes.indexOf(format)]);
  }

  /** Rounds an f32 or f64 once, to a narrow float's precision. The result is an f32. */
  roundTo(format: NarrowFloatType, x: Value): Value {
    return this.fromBits(format, this.toBits(format, x));
  }

  /** The integer in the low `width` bits, in the same type. */
  extendBits(x: Value, width: number, isSigned: boolean): Value {
    const low = this.and(x, 2 ** width - 1);
    return isSigned ? this.sub(this.xor(low, 2 ** (width - 1)), 2 ** (width - 1)) : low;
  }

  /** A scalar in every lane. A value that has those lanes already is returned as it is. */
  splat(x: Value, lanes: number): Value {
    if (x.lanes === lanes) return x;
    if (x.lanes > 1 || x.type === 'pointer') throw new Error(`cannot spread ${formatType(x)} over ${lanes} lanes`);
    return this.make('splat', x.type, lanes, [x]);
  }

  /** A vector with one scalar in each lane. */
  pack(scalars: readonly Operand[]): Value {
    const operands = this.unify('pack', scalars);
    if (operands[0].lanes > 1) throw new Error(`'pack' takes scalars, not ${formatType(operands[0])}`);
    return this.make('pack', operands[0].type, operands.length, operands);
  }

  /** The i32 vector 0, 1, 2, ... */
  iota(lanes: number): Value {
    return this.pack(laneNumbers(lanes));
  }

  extract(vector: Value, lane: number): Value {
    if (!(lane >= 0 && lane < vector.lanes)) throw new Error(`${formatType(vector)} has no lane ${lane}`);
    return vector.lanes === 1 ? vector : this.make('extract', vector.type, 1, [vector], [lane]);
  }

  /** Each lane as a scalar. */
  unpack(vector: Value): Value[] {
    return laneNumbers(vector.lanes).map((lane) => this.extract(vector, lane));
  }

  insert(vector: Value, lane: number, scalar: Value): Value {
    const picks = laneNumbers(vector.lanes).with(lane, vector.lanes + lane);
    return this.shuffle(vector, this.splat(scalar, vector.lanes), picks);
  }

  /** Lane i of the result is lane `picks[i]` of `first` followed by `second`. */
  shuffle(first: Value, second: Value, picks: readonly number[]): Value {
    const operands = this.unify('shuffle', [first, second]);
    const { type, lanes } = operands[0];
    if (picks.some((pick) => !(pick >= 0 && pick < 2 * lanes))) throw new Error(`no such lanes: ${picks.join(', ')}`);
    if (lanes > 1 && picks.length > 1) return this.make('shuffle', type, picks.length, operands, picks);
    return this.pack(picks.map((pick) => this.extract(operands[pick < lanes ? 0 : 1], pick % lanes)));
  }

  /** Transposes N vectors of N lanes, for N a power of two. */
  transpose(rows: readonly Value[]): readonly Value[] {
    const size = rows.length;
    const interleave = (from: number) => laneNumbers(size).map((lane) => from + (lane >> 1) + (lane & 1) * size);
    for (let round = 1; round < size; round *= 2) {
      rows = rows.map((_, row, all) =>
        this.shuffle(all[row >> 1], all[(row + size) >> 1], interleave(((row & 1) * size) / 2)),
      );
    }
    return rows;
  }

  /** Combines a power of two of lanes into a scalar, in a fixed tree. */
  reduce(vector: Value, combiner: ArithmeticOp | ((x: Value, y: Value) => Value)): Value {
    const combine = typeof combiner === 'string' ? (x: Value, y: Value) => this.apply(combiner, x, y) : combiner;
    for (let distance = vector.lanes >> 1; distance > 0; distance >>= 1) {
      const partners = laneNumbers(vector.lanes).map((lane) => lane ^ distance);
      vector = combine(vector, this.shuffle(vector, vector, partners));
    }
    return this.extract(vector, 0);
  }

  /** Whether any lane of an i1 is set. */
  any(mask: Value): Value {
    if (mask.type !== 'i1') throw new Error(`a mask must be an i1, not ${formatType(mask)}`);
    return this.make('any', 'i1', 1, [mask]);
  }

  /** The value of a well-typed expression: simplified, lowered, shared or new. */
  create(expression: Expression): Value {
    return simplify(this, expression) ?? this.lower?.(expression) ?? this.scopes.place(expression);
  }

  /** As `create`, but neither simplified nor lowered: for a lowering that has made the operands safe. */
  verbatim(expression: Expression): Value {
    return this.scopes.place(expression);
  }

  protected make(op: Op, type: LaneType, lanes: number, operands: Value[], immediates: readonly number[] = none) {
    return this.create({ op, type, lanes, operands, immediates });
  }

  /** Brings operands to one type and lane count. */
  private unify(op: Op, inputs: readonly Operand[], lanes = 1): Value[] {
    let type: LaneType | undefined;
    for (const input of inputs) {
      if (typeof input !== 'object') continue;
      if (type && type !== input.type) throw new Error(`'${op}' is given both ${type} and ${input.type}`);
      type = input.type;
      lanes = Math.max(lanes, input.lanes);
    }
    return inputs.map((input) =>
      typeof input === 'object' ? this.splat(input, lanes) : this.constant(type ?? 'i32', input, lanes),
    );
  }
}

export function laneNumbers(lanes: number): number[] {
  return Array.from({ length: lanes }, (_, lane) => lane);
}

/** Orders commutative operands, with a constant last. */
function rank(value: Value): number {
  return value.literal === undefined ? value.id : Infinity;
}
