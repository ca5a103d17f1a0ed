// Writes `iree_linalg_ext.exp_reduction` as generics: one for the maximum, some that rescale, and one with its body.
import { highLevelOps, linalg, LoopNest, type Access, type IteratorType } from '@weft/dialect-linalg';
import { AffineMap, Builder, InvalidInputError, walk } from '@weft/ir-core';
import type { Operation, Value } from '@weft/ir-core';
import { emitScalars, range, type Scalar } from '@weft/tensor-builder';

const decay = (x: Scalar, peak: Scalar): Scalar => x.like(2).pow(x.sub(peak.convert(x.type)));

export function generalizeExpReduction(op: Operation): readonly Value[] {
  const { inputs: given, indexing_maps: maps, exp_reduced_operands: scaled } = highLevelOps.expReduction.read(op);
  const accesses = op.operands.map((value, at): Access => ({ value, map: maps[at] }));
  const [inputs, [start, ...outputs]] = [accesses.slice(0, given.length), accesses.slice(given.length)];
  const fits =
    inputs.length > 0 &&
    [maps, op.body.arguments].every(({ length }) => length === accesses.length) &&
    op.body.terminator.operands.length === op.results.length &&
    start?.map.isProjectedPermutation &&
    scaled.every((at) => outputs[at - 1]?.map === start.map);
  if (!fits) {
    const rule =
      'needs a map and a block argument for each operand, and must index what it scales as it does the maximum';
    throw new InvalidInputError(`'${op.name}' ${rule}`, op.location);
  }

  const builder = Builder.before(op);
  const { loopCount, usedLoops, results } = start.map;
  const iterators = range(loopCount).map((loop): IteratorType => (usedLoops.has(loop) ? 'parallel' : 'reduction'));
  // The other inputs are there for loops that only they give an extent to.
  const peak = LoopNest.build(builder, { inputs, outputs: [start], iterators }, (body, elements) =>
    emitScalars(body, [elements[0], elements[inputs.length]], (x, held) => [held.max(x.convert(held.type))]),
  ).result;
  const peaks = [start.value, peak].map((value) => ({ value, map: AffineMap.identity(results.length) }));
  const rescale = (value: Value): Value =>
    LoopNest.buildParallel(
      builder,
      peaks,
      value,
      (body, elements) =>
        emitScalars(body, elements, (old, now, sum) => [sum.mul(decay(old, now).convert(sum.type))])[0],
    );
  if (outputs.length === 0) return [peak];

  walk(op, (nested) => {
    const position = highLevelOps.index.match(nested);
    if (position) nested.replaceWith(linalg.indexOp.build(Builder.before(nested), position).results);
  });
  const parts = {
    inputs: [...inputs, { value: peak, map: start.map }],
    outputs: outputs.map(({ value, map }, at) => ({ value: scaled.includes(at + 1) ? rescale(value) : value, map })),
    iterators,
  };
  const sums = LoopNest.build(builder, parts, (body, [x, ...rest]) => {
    const powers = emitScalars(body, [x, rest[inputs.length - 1]], (a, b) => [decay(a, b)]);
    return body.inline(op.body, [...powers, ...rest]).slice(1);
  });
  return [peak, ...sums.results];
}
