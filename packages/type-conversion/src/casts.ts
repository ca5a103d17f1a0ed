// Builds and mends the ops that change the width of a number.
import { arith, type UnaryOp } from '@weft/dialect-standard';
import { Builder, elementOf, f16, f32, tensorType } from '@weft/ir-core';
import type { OpDefinition, Operation, ScalarType, Value } from '@weft/ir-core';

const RESIZING = new Set<OpDefinition>([arith.extsi, arith.extui, arith.trunci, arith.extf, arith.truncf]);

/** `value`, a scalar or a tensor, with elements of type `to`. */
export function resize(builder: Builder, value: Value, to: ScalarType, isUnsigned = false): Value {
  const from = elementOf(value.type) as ScalarType;
  if (from === to) return value;
  const op = resizingOp(from, to, isUnsigned);
  if (!op) return resize(builder, resize(builder, value, f32), to);
  const type = value.type.kind === 'tensor' ? tensorType(value.type.shape, to) : to;
  return op.build(builder, { operand: value }, { resultTypes: [type] }).result;
}

/** There is none between two floats of which neither holds the other. */
function resizingOp(from: ScalarType, to: ScalarType, isUnsigned: boolean): UnaryOp | undefined {
  if (from.kind !== 'float') return from.width > to.width ? arith.trunci : isUnsigned ? arith.extui : arith.extsi;
  if (from.width === to.width || (from.text === 'f8E8M0FNU' && to === f16)) return undefined;
  return from.width > to.width ? arith.truncf : arith.extf;
}

/** If `op` is an extension or a truncation whose types no longer suit it, replaces it with what does, if anything. */
export function mendCast(op: Operation): void {
  if (!RESIZING.has(op.definition)) return;
  const [from, to] = [op.operands[0], op.result].map(({ type }) => elementOf(type) as ScalarType);
  const isUnsigned = arith.extui.is(op);
  if (from !== to && resizingOp(from, to, isUnsigned) === op.definition) return;
  op.replaceWith([resize(Builder.before(op), op.operands[0], to, isUnsigned)]);
}
