// Leaves `scf.if`, `scf.for` and `scf.while` as the only ops whose regions the host runs.
import { flow } from '@weft/dialect-flow';
import { highLevelOps } from '@weft/dialect-linalg';
import { arith, indexConstant, scf, standardInput, tensor, typesOf } from '@weft/dialect-standard';
import {
  areCompatibleShapes,
  Builder,
  InvalidInputError,
  walk,
  type Operation,
  type Pass,
  type Value,
} from '@weft/ir-core';

const { executeRegion, indexSwitch } = standardInput.scf;

export const REGION_OPS = [executeRegion, indexSwitch, flow.region, highLevelOps.custom];

export const lowerRegions: Pass = {
  name: 'weft-lower-regions',
  summary: 'Inlines the regions that run once, and converts scf.index_switch to scf.if.',
  run(module) {
    walk(module, (op) => {
      if (executeRegion.is(op) || flow.region.is(op)) op.replaceWith(Builder.before(op).inline(op.body, []));
      else if (highLevelOps.custom.is(op)) op.replaceWith(inlineWithCasts(op));
      else if (indexSwitch.is(op)) op.replaceWith(testCases(Builder.before(op), op, 0));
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
