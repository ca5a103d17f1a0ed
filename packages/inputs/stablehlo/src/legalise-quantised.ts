// Leaves each op with only the quantised types that mean the same when it acts on their codes. Arithmetic goes between a
// dequantisation and a quantisation, as the specification defines it. A product of codes sums integers instead.
import { mhlo, quantisationOf, stablehlo } from '@weft/dialect-stablehlo';
import { Builder, DYNAMIC, elementOf, tensorType, walk } from '@weft/ir-core';
import type { OpDefinition, Operation, Pass, Type, Value } from '@weft/ir-core';
import { integerProductTypes } from './quantised-products.ts';

export const legaliseQuantised: Pass = {
  name: 'weft-stablehlo-legalize-quantized-ops',
  summary: 'Puts quantised arithmetic between a dequantisation and a quantisation, and makes products sum integers',
  run(module) {
    walk(module, (op) => {
      const types = legalTypes(op);
      if (!types) return;
      const before = Builder.before(op);
      op.uses.forEach((use, at) => use.set(cast(before, use.value, types[at])));
      op.results.forEach((result, at) => retype(op, result, types[op.operands.length + at]));
      if (stablehlo.compare.match(op)?.compare_type.endsWith('SIGNED'))
        stablehlo.compare.update(op, { compare_type: 'FLOAT' });
    });
  },
};

/** They choose or move elements, so one scale and zero point can stay as they are. */
const MOVING = new Set<OpDefinition>([
  ...[stablehlo.broadcast, stablehlo.concatenate, stablehlo.reverse, stablehlo.pad, stablehlo.dynamicPad],
  ...[stablehlo.slice, stablehlo.dynamicSlice, stablehlo.realDynamicSlice, stablehlo.dynamicUpdateSlice],
  ...[stablehlo.gather, stablehlo.dynamicGather, stablehlo.torchIndexSelect, stablehlo.select],
  ...[stablehlo.maximum, stablehlo.minimum, stablehlo.clamp],
  ...[stablehlo.setDimensionSize, stablehlo.customCall, mhlo.copy],
]);

/** Their types may also follow a quantised axis to its new place. */
const REARRANGING = new Set<OpDefinition>([
  ...[stablehlo.transpose, stablehlo.reshape, stablehlo.dynamicReshape],
  ...[stablehlo.broadcastInDim, stablehlo.dynamicBroadcastInDim],
]);

/** They are defined on codes, or only hand values on. */
const TRANSPARENT = new Set<OpDefinition>([
  ...[stablehlo.constant, stablehlo.bitcastConvert, stablehlo.uniformQuantize, stablehlo.uniformDequantize],
  ...[stablehlo.getDimensionSize, stablehlo.optimizationBarrier, stablehlo.composite, stablehlo.returnOp],
  ...[stablehlo.whileOp, stablehlo.ifOp, stablehlo.caseOp, stablehlo.sort, stablehlo.map],
  ...[stablehlo.tuple, stablehlo.getTupleElement],
]);

const isQuantised = ({ type }: Value): boolean => quantisationOf(type) !== undefined;

/** The element types that `op`'s operands and then its results must have. Undefined if they have them. */
export function legalTypes(op: Operation): Type[] | undefined {
  if (!op.operands.some(isQuantised) && !op.results.some(isQuantised)) return undefined;
  if (!/^(stablehlo|chlo|mhlo)\./.test(op.name) || op.has('unregistered') || TRANSPARENT.has(op.definition))
    return undefined;
  const values = [...op.operands, ...op.results];
  if (keepsCodes(op, values.filter(isQuantised))) return undefined;
  const types =
    op.regions.length > 0
      ? combinedTypes(op)
      : (integerProductTypes(op) ?? values.map(({ type }) => quantisationOf(type)?.expressed ?? elementOf(type)));
  return types?.some((type, at) => type !== elementOf(values[at].type)) ? types : undefined;
}

function keepsCodes(op: Operation, values: readonly Value[]): boolean {
  if (!MOVING.has(op.definition) && !REARRANGING.has(op.definition)) return false;
  const all = values.flatMap(({ type }) => quantisationOf(type) ?? []);
  const [from, to] = all.map(({ axis }) => axis);
  const followsAxis = REARRANGING.has(op.definition) && from !== undefined && to !== undefined && moves(op, from, to);
  if (all.some(({ axis }) => axis !== undefined) && !followsAxis) return false;
  const texts = all.map(
    ({ storage, limits, scales, zeroPoints }) => `${storage.text} ${limits} ${scales} ${zeroPoints}`,
  );
  return texts.every((text) => text === texts[0]);
}

/** Whether a rearrangement makes axis `from` of its operand axis `to` of its result. */
function moves(op: Operation, from: number, to: number): boolean {
  if (stablehlo.transpose.is(op)) return stablehlo.transpose.read(op).permutation[to] === from;
  const broadcast = stablehlo.broadcastInDim.match(op) ?? stablehlo.dynamicBroadcastInDim.match(op);
  if (broadcast) return broadcast.broadcast_dimensions[from] === to;
  const strideOf = ({ tensorType: { shape } }: Value, axis: number): number =>
    shape.slice(axis + 1).reduce((product, size) => product * (size === DYNAMIC ? NaN : size), 1);
  return strideOf(op.operands[0], from) === strideOf(op.result, to);
}

/** A reduction or a scatter works in the types of its combiner's arguments, which may be wider than its operands'. */
function combinedTypes(op: Operation): Type[] | undefined {
  const own = (value: Value): Type => elementOf(value.type);
  const combined = op.regions[op.regions.length - 1].entry.terminator.operands.map(own);
  if (stablehlo.reduce.is(op) || stablehlo.reduceWindow.is(op)) return [...combined, ...combined, ...combined];
  if (stablehlo.selectAndScatter.is(op)) return [own(op.operands[0]), ...combined, ...combined, ...combined];
  if (stablehlo.allReduce.is(op) || stablehlo.reduceScatter.is(op))
    return [...op.operands, ...op.results].map(() => combined[0]);
  const indices = stablehlo.scatter.match(op)?.scatter_indices;
  return indices && [...combined, own(indices), ...combined, ...combined];
}

/** Makes `op` give elements of another type, and casts them back for its users. */
function retype(op: Operation, result: Value, element: Type): void {
  const [declared, { uses }] = [elementOf(result.type), result];
  if (declared === element || !op.block) return;
  result.type = tensorType(result.tensorType.shape, element);
  const restored = cast(new Builder(op.block, op.location, op.next), result, declared);
  for (const use of uses) use.set(restored);
}

/** The nearest numbers of another element type, quantised or not. */
function cast(builder: Builder, operand: Value, element: Type): Value {
  const present = elementOf(operand.type);
  if (present === element) return operand;
  const [from, to] = [present, element].map(quantisationOf);
  const parts = (type: Type) => ({ resultTypes: [tensorType(operand.tensorType.shape, type)] });
  if (to) {
    const source = from ? operand : cast(builder, operand, to.expressed);
    return stablehlo.uniformQuantize.build(builder, { operand: source }, parts(element)).result;
  }
  if (!from) return stablehlo.convert.build(builder, { operand }, parts(element)).result;
  return cast(builder, stablehlo.uniformDequantize.build(builder, { operand }, parts(from.expressed)).result, element);
}
