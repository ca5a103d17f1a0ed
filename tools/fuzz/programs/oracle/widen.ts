// Rewrites a module of phase `input` so that all its floats are f64, and notes where the original rounds.
import { linalg, linalgExt } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { denseFromTensor, storedType } from '@weft/interpreter';
import { Builder, elementOf, f64, functionType, scalarAttribute, tensorType, walk } from '@weft/ir-core';
import type { Attribute, Block, FloatType, Operation, Type, Value } from '@weft/ir-core';
import { tensorFromBytes, tensorFromValues, tensorToNumbers, type Tensor } from '@weft/module-format';

/** An op whose result the original program rounds. */
export interface Rounding {
  readonly op: string;
  readonly type: FloatType;
  /** Whether it is a step of a reduction or a scan, whose order a target may choose. */
  readonly isAccumulation: boolean;
}

/** Stands for the store of a total, which is all that rounds to a narrow float in a reduction. */
export const STORE = 'store';

export function widenTensor(tensor: Tensor): Tensor {
  return tensorFromValues('f64', tensor.shape, tensorToNumbers(tensor));
}

/** The result no longer verifies, since its conversions go from f64 to f64. The interpreter runs it all the same. */
export function widen(module: Operation): Map<Operation, Rounding> {
  const ops: Operation[] = [];
  walk(module, (op) => void ops.push(op));
  const roundings = new Map<Operation, Rounding>();
  for (const op of ops) {
    if (arith.cmpf.is(op)) {
      const type = op.operands[0].type as FloatType;
      for (const copy of copyOperands(op)) roundings.set(copy, { op: arith.truncf.name, type, isAccumulation: false });
    }
    for (const result of op.results) {
      const type = elementOf(result.type);
      if (type.kind !== 'float') continue;
      if (accumulates(op)) roundings.set(insertStore(op, result), { op: STORE, type, isAccumulation: false });
      else roundings.set(op, { op: op.name, type, isAccumulation: accumulates(op.parent) });
    }
  }
  const bitcasts = ops
    .filter((op) => arith.bitcast.is(op))
    .map((op) => [op, op.operands[0].type, op.result.type] as const);
  walk(module, retype);
  for (const [op, from, to] of bitcasts) restoreBitcast(op, from, to);
  return roundings;
}

function accumulates(op: Operation | undefined): boolean {
  return linalgExt.scan.is(op) || (linalg.generic.match(op)?.iterator_types.includes('reduction') ?? false);
}

/** An op that changes nothing. */
function insertStore(op: Operation, total: Value): Operation {
  const { uses } = total;
  const store = arith.maximumf.build(new Builder(total.block as Block, op.location, op.next), {
    lhs: total,
    rhs: total,
  });
  for (const use of uses) use.set(store.result);
  return store;
}

/** A comparison sees its operands rounded, and so may find two of them equal. These ops change nothing. */
function copyOperands(op: Operation): Operation[] {
  return op.operands.map((value, at) => {
    const copy = arith.maximumf.build(Builder.before(op), { lhs: value, rhs: value });
    op.uses[at].set(copy.result);
    return copy;
  });
}

function wider(type: Type): Type {
  if (type.kind === 'function') return functionType(type.inputs.map(wider), type.results.map(wider));
  if (type.kind === 'tensor') return tensorType(type.shape, type.element.kind === 'float' ? f64 : type.element);
  return type.kind === 'float' ? f64 : type;
}

function widenAttribute(attribute: Attribute): Attribute {
  if (attribute.kind === 'type') return { ...attribute, value: wider(attribute.value) };
  if (attribute.kind === 'float') return scalarAttribute(f64, attribute.value);
  if (attribute.kind !== 'dense' || attribute.type.element.kind !== 'float') return attribute;
  return denseFromTensor(
    widenTensor(tensorFromBytes(storedType(attribute.type), attribute.type.shape, attribute.expand())),
    tensorType([], f64),
  );
}

function retype(op: Operation): void {
  const blocks = op.regions.flatMap((region) => region.blocks);
  for (const value of [...op.results, ...blocks.flatMap((block) => block.arguments)]) value.type = wider(value.type);
  op.attributes = Object.fromEntries(
    Object.entries(op.attributes).map(([name, value]) => [name, widenAttribute(value)]),
  );
}

/** Bits mean something only in the original type. */
function restoreBitcast(op: Operation, from: Type, to: Type): void {
  const builder = Builder.before(op);
  let [value] = op.operands;
  if (value.type !== from) value = arith.truncf.build(builder, { operand: value }, { resultTypes: [from] }).result;
  value = arith.bitcast.build(builder, { operand: value }, { resultTypes: [to] }).result;
  if (wider(to) !== to) value = arith.extf.build(builder, { operand: value }, { resultTypes: [wider(to)] }).result;
  op.replaceWith([value]);
}
