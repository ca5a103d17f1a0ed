// Converts a scalar as linalg's named ops do.
import { arith, type UnaryOp } from '@weft/dialect-standard';
import { f32, i64, InvalidInputError, isScalar, type Builder, type Type, type Value } from '@weft/ir-core';

/** An integer is extended by its sign, unless `isUnsigned`, and truncated by dropping bits. */
export function castScalar(builder: Builder, operand: Value, to: Type, isUnsigned = false): Value {
  const from = operand.type;
  if (from === to) return operand;
  if (!isScalar(from) || !isScalar(to))
    throw new InvalidInputError(`${from.text} can't be converted to ${to.text}`, builder.location);
  const by = (signed: UnaryOp, unsigned = signed): Value =>
    (isUnsigned ? unsigned : signed).build(builder, { operand }, { resultTypes: [to] }).result;
  const through = (type: Type): Value =>
    castScalar(builder, castScalar(builder, operand, type, isUnsigned), to, isUnsigned);
  if (from.kind === 'index' || to.kind === 'index')
    return from.kind === 'float' || to.kind === 'float' ? through(i64) : by(arith.indexCast, arith.indexCastui);
  if (from.kind !== to.kind)
    return to.kind === 'float' ? by(arith.sitofp, arith.uitofp) : by(arith.fptosi, arith.fptoui);
  if (from.kind === 'integer') return from.width > to.width ? by(arith.trunci) : by(arith.extsi, arith.extui);
  return from.width === to.width ? through(f32) : by(from.width > to.width ? arith.truncf : arith.extf);
}
