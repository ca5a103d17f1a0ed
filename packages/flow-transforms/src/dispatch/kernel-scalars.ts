// How a kernel comes by the scalars that its body takes from outside. Its only scalar arguments are 32-bit indices.
import { arith, scalarConstant, type BinaryOp, type UnaryOp } from '@weft/dialect-standard';
import { Builder, capturedValues, i32, i64, index, integerType, f32, f64, UnsupportedError, walk } from '@weft/ir-core';
import type { Operation, Type, Value } from '@weft/ir-core';
import { isDefinedIn } from '../control-flow/edges.ts';

export function fitsHost(type: Type): boolean {
  return type.kind === 'integer' || type === f32 || type === f64;
}

export function cast(builder: Builder, op: UnaryOp, operand: Value, type: Type): Value {
  return operand.type === type ? operand : op.build(builder, { operand }, { resultTypes: [type] }).result;
}

/** A scalar of the host, as a value in a kernel's `body`. One of 64 bits travels in two halves. */
export function passToKernel(host: Builder, body: Builder, value: Value): Value {
  if (value.type.kind === 'float') {
    const bits = cast(host, arith.bitcast, value, integerType(value.type.width));
    return cast(body, arith.bitcast, passToKernel(host, body, bits), value.type);
  }
  const passWord = (word: Value): Value =>
    cast(body, arith.indexCast, cast(host, arith.indexCast, word, index), word.type);
  if (value.type !== i64) return passWord(value);
  const shift = (builder: Builder, op: BinaryOp, lhs: Value): Value =>
    op.build(builder, { lhs, rhs: scalarConstant(builder, i64, 32) }).result;
  const [low, high] = [value, shift(host, arith.shrsi, value)].map((half) =>
    cast(body, arith.extui, passWord(cast(host, arith.trunci, half, i32)), i64),
  );
  return arith.ori.build(body, { lhs: low, rhs: shift(body, arith.shli, high) }).result;
}

/** Recomputes in the regions of `op` each scalar that they capture. One that can't be recomputed is passed. */
export function sinkScalars(op: Operation): void {
  const mustSink = ({ type }: Value): boolean => type.kind !== 'tensor' && type.kind !== 'index';
  if (!capturedValues(op).some(mustSink)) return;
  for (const { entry } of op.regions) {
    const builder = new Builder(entry, op.location, entry.first);
    const mapping = new Map<Value, Value>();
    const sink = (value: Value): Value => {
      if (!mustSink(value) || isDefinedIn(op, value)) return value;
      if (mapping.has(value)) return mapping.get(value) as Value;
      const source = value.definingOp;
      if (source?.has('pure')) {
        source.operands.forEach(sink);
        builder.clone(source, mapping);
      } else if (fitsHost(value.type)) mapping.set(value, passToKernel(Builder.before(op), builder, value));
      else {
        const note = 'pass it as a tensor of rank 0';
        throw new UnsupportedError(`a kernel can't read this ${value.type.text} value from the host`, op.location, [
          note,
        ]);
      }
      return mapping.get(value) as Value;
    };
    const sinkOperands = (user: Operation): void => user.uses.forEach((use) => use.set(sink(use.value)));
    for (const nested of entry.operations) {
      walk(nested, sinkOperands);
      sinkOperands(nested);
    }
  }
}
