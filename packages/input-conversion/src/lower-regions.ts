// Leaves `scf.if`, `scf.for` and `scf.while` as the only ops whose regions the host runs.
import { flow } from '@weft/dialect-flow';
import { highLevelOps } from '@weft/dialect-linalg';
import {
  arith,
  boundsOf,
  indexConstant,
  scalarConstant,
  scf,
  standardInput,
  tensor,
  typesOf,
} from '@weft/dialect-standard';
import {
  areCompatibleShapes,
  Builder,
  checkLimit,
  index,
  InvalidInputError,
  Operation,
  walk,
  type Pass,
  type Value,
} from '@weft/ir-core';
import { checkBranches } from './branch-limit.ts';
import { retypeValue } from './normal-form/retyping.ts';

const { executeRegion, forall, indexSwitch } = standardInput.scf;

export const REGION_OPS = [executeRegion, forall, indexSwitch, scf.forOp, flow.region, highLevelOps.custom];

export const lowerRegions: Pass = {
  name: 'weft-lower-regions',
  summary: 'Inlines the regions that run once, and converts scf.index_switch to scf.if, and scf.forall to scf.for.',
  run(module) {
    checkBranches(module);
    walk(module, (op) => {
      if (executeRegion.is(op) || flow.region.is(op)) op.replaceWith(Builder.before(op).inline(op.body, []));
      else if (highLevelOps.custom.is(op)) op.replaceWith(inlineWithCasts(op));
      else if (indexSwitch.is(op)) op.replaceWith(testCases(Builder.before(op), op, 0));
      else if (forall.is(op)) op.replaceWith(nestLoops(Builder.before(op), op, [], forall.read(op).outputs));
      else if (scf.forOp.match(op)?.unsignedCmp) countSigned(op);
    });
  },
};

function inlineWithCasts(op: Operation): Value[] {
  const builder = Builder.before(op);
  const castAll = (sources: readonly Value[], likes: readonly Value[]): Value[] => {
    const fits = ({ type: from }: Value, { type: to }: Value): boolean =>
      from.kind === 'tensor' && to.kind === 'tensor'
        ? from.element === to.element && areCompatibleShapes(from.shape, to.shape)
        : from === to;
    if (sources.length !== likes.length || !sources.every((source, at) => fits(source, likes[at])))
      throw new InvalidInputError(
        `'${op.name}' needs a body that takes its operands and yields its results`,
        op.location,
      );
    return likes.map(({ type }, at) =>
      sources[at].type === type
        ? sources[at]
        : tensor.cast.build(builder, { source: sources[at] }, { resultTypes: [type] }).result,
    );
  };
  return castAll(builder.inline(op.body, castAll(op.operands, op.body.arguments)), op.results);
}

function testCases(builder: Builder, op: Operation, first: number): readonly Value[] {
  const { selector, cases } = indexSwitch.read(op);
  if (first === cases.length) return builder.inline(op.body, []);
  const rhs = indexConstant(builder, cases[first]);
  const condition = arith.cmpi.build(builder, { predicate: 'eq', lhs: selector, rhs }).result;
  const regions = [
    builder.region([], (inner) =>
      scf.yieldOp.build(inner, { operands: inner.inline(op.regions[first + 1].entry, []) }),
    ),
    builder.region([], (inner) => scf.yieldOp.build(inner, { operands: testCases(inner, op, first + 1) })),
  ];
  return scf.ifOp.build(builder, { condition }, { regions, resultTypes: typesOf(op.results) }).results;
}

/** The loops of an `scf.forall` that lie within those of `counters`. */
function nestLoops(
  builder: Builder,
  op: Operation,
  counters: readonly Value[],
  outputs: readonly Value[],
): readonly Value[] {
  checkLimit('rank', counters.length);
  const bounds = boundsOf(forall.read(op)).flatMap((list) => list.slice(counters.length, counters.length + 1));
  if (bounds.length === 0) return inlineTurn(builder, op, counters, outputs);
  const [lower, upper, step] = bounds.map((each) => (typeof each === 'number' ? indexConstant(builder, each) : each));
  const body = builder.region([index, ...typesOf(outputs)], (inner, [counter, ...carried]) =>
    scf.yieldOp.build(inner, { operands: nestLoops(inner, op, [...counters, counter], carried) }),
  );
  return scf.forOp.build(builder, { lower, upper, step, initial: outputs }, { regions: [body] }).results;
}

function inlineTurn(
  builder: Builder,
  { body }: Operation,
  counters: readonly Value[],
  outputs: readonly Value[],
): Value[] {
  const [mapping, results] = [new Map<Value, Value>(), [...outputs]];
  builder.inline(body, [...counters, ...outputs], mapping);
  for (const write of body.terminator.body.operations) {
    const at = write.operands[1].index - counters.length;
    const operands = write.operands.map((value) => mapping.get(value) ?? value).with(1, results[at]);
    const insertion = new Operation(
      tensor.insertSlice,
      operands,
      [results[at].type],
      write.attributes,
      [],
      write.location,
    );
    results[at] = builder.insert(insertion).result;
  }
  return results;
}

/** With its top bit flipped, an unsigned integer keeps its order when it is read as signed. No index has that bit. */
function countSigned(op: Operation): void {
  scf.forOp.update(op, { unsignedCmp: false });
  const [counter] = op.body.arguments;
  const { type } = counter;
  if (type.kind !== 'integer') return;
  const flipped = (builder: Builder, lhs: Value): Value =>
    arith.xori.build(builder, { lhs, rhs: scalarConstant(builder, type, -(2n ** BigInt(type.width - 1))) }).result;
  for (const bound of op.uses.slice(0, 2)) bound.set(flipped(Builder.before(op), bound.value));
  retypeValue(counter, type, (builder) => flipped(builder, counter));
}
