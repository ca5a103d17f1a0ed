// Makes the comparator of each sort false for equal elements, which Weft's sort then keeps in order. IREE's sort swaps
// two elements wherever its comparator is false, so programs written for it ask for that order with `>=` or `<=`.
import { linalgExt } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { Builder, cloneRegion, Region, walk, type Operation, type Pass } from '@weft/ir-core';
import { emitScalars } from '@weft/tensor-builder';

function holdsForEquals(op: Operation): boolean {
  return /[lg]e$/.test((arith.cmpf.match(op) ?? arith.cmpi.match(op))?.predicate ?? '');
}

function makeStrict(op: Operation): void {
  const { arguments: pairs, terminator } = op.body;
  const [builder, copy] = [Builder.before(terminator), cloneRegion(op.regions[0]).entry];
  const swapped = pairs.map((_, at) => pairs[at ^ 1]);
  const answers = [...terminator.operands, ...builder.inline(copy, swapped)];
  terminator.uses[0].set(emitScalars(builder, answers, (isBefore, isAfter) => [isBefore.and(isAfter.not())])[0]);
  while (copy.last) copy.last.erase();
}

function dropDestinations(op: Operation): void {
  const fields = { ...linalgExt.sort.read(op), outputs: op.operands.slice(0, op.results.length) };
  const regions = [new Region(...op.regions[0].blocks.splice(0))];
  op.replaceWith(linalgExt.sort.build(Builder.before(op), fields, { regions }).results);
}

export const strictSorts: Pass = {
  name: 'weft-make-sorts-strict',
  summary: "Makes each sort's comparator false for equal elements.",
  run(module) {
    walk(module, (op) => {
      if (!linalgExt.sort.is(op)) return;
      if (op.body.operations.some(holdsForEquals)) makeStrict(op);
      if (op.operands.length > op.results.length) dropDestinations(op);
    });
  },
};
