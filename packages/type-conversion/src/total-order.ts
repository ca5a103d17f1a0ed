// Sorts and top-k compare floats by integer keys that are made of their bits. A bitcast would be spared, and would order
// promoted numbers by their rounded values, so such a comparison first gets the keys that the new type has.
import { arith, scalarConstant, scalarValueOf } from '@weft/dialect-standard';
import { Builder, floatFromBits, integerType, removeDeadCode, walk } from '@weft/ir-core';
import type { FloatType, Operation, ScalarType, Value } from '@weft/ir-core';
import { resize } from './casts.ts';

export function convertOrderKeys(module: Operation, from: FloatType, to: FloatType): void {
  const changed = new Set<Operation>();
  walk(module, (op) => {
    const predicate = arith.cmpi.match(op)?.predicate;
    if (!predicate || predicate.startsWith('u') || !op.operands.some((key) => keyedBy(key, from))) return;
    const floats = op.operands.map((key) => keyedBy(key, from) ?? numberKeyedBy(key, from));
    if (!floats.every((float) => float !== undefined)) return;
    const builder = Builder.before(op);
    for (const use of op.uses) {
      const float = floats[use.index];
      use.set(keyOf(builder, typeof float === 'number' ? scalarConstant(builder, from, float) : float, to));
    }
    changed.add(op.parent ?? module);
  });
  changed.forEach(removeDeadCode);
}

/** Every bit but the sign. */
function magnitudeMask({ width }: ScalarType): bigint {
  return 2n ** BigInt(width - 1) - 1n;
}

/** The bits of `float` in `type`, with those of a negative magnitude flipped, as the tensor builder writes it. */
function keyOf(builder: Builder, float: Value, type: FloatType): Value {
  const integer = integerType(type.width);
  const constant = (value: bigint): Value => scalarConstant(builder, integer, value);
  const bits = arith.bitcast.build(builder, { operand: resize(builder, float, type) }, { resultTypes: [integer] });
  const sign = arith.shrsi.build(builder, { lhs: bits.result, rhs: constant(BigInt(type.width - 1)) });
  const flips = arith.andi.build(builder, { lhs: sign.result, rhs: constant(magnitudeMask(type)) });
  return arith.xori.build(builder, { lhs: bits.result, rhs: flips.result }).result;
}

/** The float of which `keyOf` would make `key`, if there is one. */
function keyedBy(key: Value, type: FloatType): Value | undefined {
  const flipped = arith.xori.match(key);
  const flips = flipped && arith.andi.match(flipped.rhs);
  const sign = flips && arith.shrsi.match(flips.lhs);
  if (!sign || sign.lhs !== flipped.lhs) return undefined;
  const float = arith.bitcast.match(sign.lhs)?.operand;
  const isKey = integerOf(sign.rhs) === BigInt(type.width - 1) && integerOf(flips.rhs) === magnitudeMask(type);
  return isKey && float?.type === type ? float : undefined;
}

/** Likewise for a key that has been folded to a constant. A NaN is left, since a number would lose its sign. */
function numberKeyedBy(key: Value, type: FloatType): number | undefined {
  const integer = integerOf(key);
  if (integer === undefined) return undefined;
  const number = floatFromBits(
    BigInt.asUintN(type.width, integer < 0n ? integer ^ magnitudeMask(type) : integer),
    type,
  );
  return Number.isNaN(number) ? undefined : number;
}

function integerOf(value: Value): bigint | undefined {
  const constant = scalarValueOf(value);
  return constant === undefined ? undefined : BigInt(constant);
}
