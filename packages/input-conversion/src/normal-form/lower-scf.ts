// Leaves `scf.if`, `scf.for` and `scf.while` as the only ops whose regions the host runs.
import { flow } from '@weft/dialect-flow';
import { arith, indexConstant, scf, standardInput, typesOf } from '@weft/dialect-standard';
import { Builder, walk, type Operation, type Pass, type Value } from '@weft/ir-core';

const { executeRegion, indexSwitch } = standardInput.scf;

export const lowerScf: Pass = {
  name: 'weft-lower-scf',
  summary: 'Inlines scf.execute_region and flow.dispatch.region, and converts scf.index_switch to scf.if.',
  run(module) {
    walk(module, (op) => {
      if (executeRegion.is(op) || flow.region.is(op)) op.replaceWith(Builder.before(op).inline(op.body, []));
      else if (indexSwitch.is(op)) op.replaceWith(testCases(Builder.before(op), op, 0));
    });
  },
};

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
