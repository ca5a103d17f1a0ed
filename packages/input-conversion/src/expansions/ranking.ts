// Expands the ops of iree_linalg_ext that pick the elements which their body prefers.
import { highLevelOps } from '@weft/dialect-linalg';
import { i1, i32, type Operation } from '@weft/ir-core';
import {
  applyRegion,
  concat,
  conform,
  iota,
  mapMany,
  normaliseAxis,
  reduce,
  sliceAxis,
  sort,
} from '@weft/tensor-builder';
import type { Scalar, Tensor } from '@weft/tensor-builder';
import { expand, type Expansion } from './expansion.ts';

/** Of two values, each with its index. Of equals, the lower index comes first. */
function precedes({ regions: [body] }: Operation, [a, i]: readonly Scalar[], [b, j]: readonly Scalar[]): Scalar {
  const [[isBefore], [isAfter]] = [applyRegion(body, [a, b]), applyRegion(body, [b, a])];
  return isBefore.xor(isAfter).select(isBefore, i.lt(j));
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
  const prefers = (a: Scalar, b: Scalar): Scalar => applyRegion(op.regions[0], [a, b])[0];
  const found = reduce([values, indices, builder.full(values.shape, true, i1)], [0, 0, false], [axis], (held, next) => {
    const wins = next[1].gt(held[1]).select(prefers(next[0], held[0]), prefers(held[0], next[0]).not());
    const keeps = held[2].and(next[2].and(wins).not());
    return held.map((each, at) => keeps.select(each, next[at]));
  });
  const initial = outputs.map((output) => conform(output, found[0].shape));
  return mapMany([...found, ...initial], (value, position, isFound, ...held) => {
    const wins = isFound.and(prefers(value, held[0]));
    return [wins.select(value, held[0]), wins.select(position, held[1])];
  });
});

export const rankingExpansions: readonly Expansion[] = [topK, topKOfInputs, argCompare];
