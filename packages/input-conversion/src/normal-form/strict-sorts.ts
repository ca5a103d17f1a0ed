// Makes the comparator of each sort false for equal elements, which Weft's sort then keeps in order. IREE's sort swaps
// two elements wherever its comparator is false, so programs written for it ask for that order with `>=` or `<=`.
import { linalgExt } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { Builder, cloneRegion, Region, walk, type Operation, type Pass, type Value } from '@weft/ir-core';
import { emitScalars } from '@weft/tensor-builder';

/** What a flag in a comparator is where each comparison finds its operands equal, if that shows. */
function answerForEquals(flag: Value, answers: ReadonlyMap<Value, boolean | undefined>): boolean | undefined {
  const op = flag.definingOp as Operation;
  const predicate = (arith.cmpf.match(op) ?? arith.cmpi.match(op))?.predicate;
  if (predicate) return /(eq|[lg]e|ord|true)$/.test(predicate);
  const operands = op.operands.map((operand) => answers.get(operand));
  const [a, b, c] = operands;
  if (operands.includes(undefined)) return undefined;
  if (arith.select.is(op)) return a ? b : c;
  return arith.andi.is(op) ? a && b : arith.ori.is(op) ? a || b : undefined;
}

/** Any other comparator is made strict, which changes nothing if it was. */
function isPlainlyStrict({ body }: Operation): boolean {
  const answers = new Map<Value, boolean | undefined>();
  for (const flag of body.operations.flatMap(({ results }) => results))
    answers.set(flag, answerForEquals(flag, answers));
  return answers.get(body.terminator.operands[0]) === false;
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
      if (!isPlainlyStrict(op)) makeStrict(op);
      if (op.operands.length > op.results.length) dropDestinations(op);
    });
  },
};
