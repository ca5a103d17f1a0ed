// Integers narrower than a byte are held in an i8 whose upper bits are arbitrary, much as narrow floats are held with
// excess precision. Sums, products and bitwise ops don't mind. Any other op extends its operands first.
import { arith, math } from '@weft/dialect-standard';
import type { OpDefinition, Operation, Value as Source } from '@weft/ir-core';
import { bitWidth, isSubByteInteger, type KernelBuilder, type Value } from '@weft/kernel-ir';
import { storageOf } from '../dispatch/views.ts';
import type { Lowering } from './scalar-ops.ts';

// prettier-ignore
const SIGNED: ReadonlySet<OpDefinition> = new Set([
  arith.divsi, arith.floordivsi, arith.remsi, arith.minsi, arith.maxsi, arith.shrsi, math.absi,
  arith.extsi, arith.sitofp, arith.indexCast,
]);
// prettier-ignore
const INDIFFERENT: ReadonlySet<OpDefinition> = new Set([
  arith.addi, arith.subi, arith.muli, arith.andi, arith.ori, arith.xori, arith.select, arith.trunci,
]);

/** The width of a scalar, or of a tensor's elements, if that is an integer narrower than a byte. */
export function subByteWidth(source: Source): number | undefined {
  const storage = storageOf(source);
  return isSubByteInteger(storage) ? bitWidth(storage) : undefined;
}

/** Makes a lowering for bytes right for narrower integers. */
export function withSubByteIntegers(lower: Lowering): Lowering {
  return (b, operands, op) => {
    const exact = operands.map((value, at) => extended(b, value, op, at));
    const width = subByteWidth(op.result);
    if (width === undefined) return lower(b, exact, op);
    const result = lower(b, math.cttz.is(op) ? [b.or(exact[0], 1 << width)] : exact, op);
    if (math.ctlz.is(op)) return b.sub(result, 8 - width);
    if (arith.fptoui.is(op)) return b.apply('minU', result, 2 ** width - 1);
    return arith.fptosi.is(op) ? b.max(b.min(result, 2 ** (width - 1) - 1), -(2 ** (width - 1))) : result;
  };
}

function extended(b: KernelBuilder, value: Value, op: Operation, at: number): Value {
  const storage = storageOf(op.operands[at]);
  if (!isSubByteInteger(storage) || INDIFFERENT.has(op.definition)) return value;
  // The amount of a shift is unsigned.
  const isSigned = SIGNED.has(op.definition) && !(arith.shrsi.is(op) && at === 1);
  return b.extendBits(value, bitWidth(storage), isSigned || arith.cmpi.match(op)?.predicate[0] === 's');
}
