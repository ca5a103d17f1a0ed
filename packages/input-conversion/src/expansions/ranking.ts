// Expands the ops of iree_linalg_ext that pick the elements which their body prefers.
import { highLevelOps, LoopNest, type Access, type IteratorType } from '@weft/dialect-linalg';
import { AffineMap, i32, type Operation } from '@weft/ir-core';
import { applyRegion, concat, conform, emitScalars, iota, normaliseAxis, otherAxes } from '@weft/tensor-builder';
import { sliceAxis, sort, type Scalar, type Shape, type Tensor } from '@weft/tensor-builder';
import { expand, type Expansion } from './expansion.ts';

/** Of two values, each with its index. Of equals, the lower index comes first. */
function precedes({ regions: [body] }: Operation, [a, i]: readonly Scalar[], [b, j]: readonly Scalar[]): Scalar {
  const [[isBefore], [isAfter]] = [applyRegion(body, [a, b]), applyRegion(body, [b, a])];
  if (a.type.kind !== 'float') return isBefore.xor(isAfter).select(isBefore, i.lt(j));
  // Were a NaN equal to every number, there would be no order. It goes last, unless the body prefers it to numbers.
  const breaksTie = a.isNaN().xor(b.isNaN()).select(isBefore.select(a.isNaN(), b.isNaN()), i.lt(j));
  return isBefore.xor(isAfter).select(isBefore, breaksTie);
}

/** The best candidates along `axis`, as many as each of `outputs` has room for. */
function best(op: Operation, candidates: readonly Tensor[], axis: number, outputs: readonly Tensor[]): Tensor[] {
  const sorted = sort(candidates, axis, (first, second) => precedes(op, first, second));
  return outputs.map(({ shape }, at) => conform(sliceAxis(sorted[at], axis, 0, shape[axis] ?? 0), shape));
}

const topK = expand(highLevelOps.topk, (fields, { op, builder, tensorOf }) => {
  const [outputs, [values, ...given]] = [fields.outputs.map(tensorOf), fields.inputs.map(tensorOf)];
  const axis = normaliseAxis(builder, fields.dimension, values.rank);
  const indices = given.at(0) ?? iota(builder, values.shape, axis, outputs[1].type);
  const candidates = [values, indices].map((tensor, at) => concat([tensor, outputs[at]], axis));
  return best(op, candidates, axis, outputs);
});

const topKOfInputs = expand(highLevelOps.topkV2, (fields, { op, builder, tensorOf }) => {
  const [outputs, [values, ...given]] = [fields.outputs.map(tensorOf), fields.inputs.map(tensorOf)];
  if (outputs.length > 2) builder.invalid(`'${op.name}' takes 1 or 2 outputs`);
  const axis = normaliseAxis(builder, fields.dimension, values.rank);
  const indices = given.at(0) ?? iota(builder, values.shape, axis, outputs.at(1)?.type ?? i32);
  return best(op, [values, indices], axis, outputs);
});

/** An element replaces an earlier one if the body prefers it. The outputs' first contents count as the earliest. */
const argCompare = expand(highLevelOps.argCompare, (fields, { op, builder, shapes, tensorOf }) => {
  const [outputs, [values, ...given]] = [fields.outputs.map(tensorOf), fields.inputs.map(tensorOf)];
  const axis = normaliseAxis(builder, fields.dimension, values.rank);
  const base = builder.full([], fields.base ? shapes.integerOf(fields.base) : 0, outputs[1].type);
  const indices = given.at(0) ?? iota(builder, values.shape, axis, base.type).add(base);
  const kept = otherAxes(values.rank, [axis]);
  const shape = kept.map((each) => values.shape[each]);
  const accesses = (tensors: readonly Tensor[], sizes: Shape, map: AffineMap): Access[] =>
    tensors.map((tensor) => ({ value: builder.unwrap(conform(tensor, sizes)), map }));
  const parts = {
    inputs: accesses([values, indices], values.shape, AffineMap.identity(values.rank)),
    outputs: accesses(outputs, shape, AffineMap.select(values.rank, kept)),
    iterators: values.shape.map((_, each): IteratorType => (each === axis ? 'reduction' : 'parallel')),
  };
  const { results } = LoopNest.build(builder.ir, parts, (body, elements) =>
    emitScalars(body, elements, (value, position, ...held) => {
      const [wins] = applyRegion(op.regions[0], [value, held[0]]);
      return [wins.select(value, held[0]), wins.select(position.convert(held[1].type), held[1])];
    }),
  );
  return results.map((result, at) => builder.wrapAs(result, outputs[at].type, shape));
});

export const rankingExpansions: readonly Expansion[] = [topK, topKOfInputs, argCompare];
