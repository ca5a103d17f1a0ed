// Scaled dot-product attention. Every frontend's attention comes through the one function here.
import { dims, i1, index, type Dim } from '@weft/ir-core';
import { workingTypeOf, type ElementType } from '../element-types.ts';
import { stretch } from '../ops/broadcasting.ts';
import { contract } from '../ops/contraction.ts';
import { generate, map } from '../ops/elementwise.ts';
import { reduce } from '../ops/reduction.ts';
import type { Scalar } from '../scalar/scalar.ts';
import { range, type Shape } from '../shapes.ts';
import { Tensor } from '../tensor.ts';

/** One integer, or a tensor of one for each entry of the first axis. */
export type PerBatch = Dim | Tensor;

/** The options of `attention`. */
export interface AttentionOptions {
  /** Multiplies the products of queries and keys. By default, one over the square root of their depth. */
  readonly scale?: number;
  /** If positive, a score becomes `softcap * tanh(score / softcap)` before it is masked. */
  readonly softcap?: number;
  /** Each broadcasts to `[..., heads, queries, keys]`. A boolean one keeps the scores where it holds; any other is added. */
  readonly masks?: readonly Tensor[];
  /** The position of the first query among the keys. */
  readonly offset?: PerBatch;
  /** How many keys a query sees before its own position, and after it. Causal attention has `after: 0`. */
  readonly before?: number;
  readonly after?: number;
  /** How many of the keys are not padding. */
  readonly keyCount?: PerBatch;
  /** For each head, the score of one more key, whose value is zero. */
  readonly sinks?: Tensor;
  /** The least precision to work in. */
  readonly precision?: ElementType;
  /** Change the masked scores, and the probabilities. Each takes and gives `[..., heads, queries, keys]`. */
  readonly modifyScores?: (scores: Tensor) => Tensor;
  readonly modifyProbabilities?: (probabilities: Tensor) => Tensor;
}

/** The results of `attention`. */
export interface Attention {
  /** `[..., heads, queries, value depth]`, of the queries' type. It is zero for a query that sees no key. */
  readonly output: Tensor;
  /** The scores after one step, as `[..., heads, queries, keys]`, in the working type. */
  scores(step: 'scaled' | 'capped' | 'masked' | 'normalised'): Tensor;
  /** `[..., heads, queries]`, in the working type. It is zero for a query that sees no key. */
  logSumExp(): Tensor;
}

/** Each operand is `[..., heads, length, depth]`. Keys and values may have fewer heads, each of which serves a run of the queries'. */
export function attention(query: Tensor, key: Tensor, value: Tensor, options: AttentionOptions = {}): Attention {
  const { builder } = query;
  const { softcap = 0, masks = [], sinks, precision, modifyScores, modifyProbabilities } = options;
  if (query.type.kind !== 'float' || [query, key, value].some(({ rank }) => rank < 3 || rank !== query.rank))
    builder.invalid(`attention needs floats of one rank, with an axis of heads, not ${query}, ${key} and ${value}`);
  const type = precision?.text === 'f64' ? precision : workingTypeOf(query.type);
  const heads = new HeadGroups(query, key);
  const queries = heads.split(query);
  const [batch, last] = [range(key.rank - 2), queries.rank - 1];
  const axes = { lhsBatch: batch, rhsBatch: batch, lhsContracting: [last], type };
  const modified = (x: Tensor, modify?: (x: Tensor) => Tensor): Tensor =>
    modify ? heads.split(modify(heads.merge(x))).convert(type) : x;

  const products = contract(queries, key, { ...axes, rhsContracting: [key.rank - 1] });
  const scaled = products.mul(options.scale ?? defaultScale(query, type));
  const capped = softcap > 0 ? scaled.map((score) => score.div(softcap).tanh().mul(softcap)) : scaled;
  const shape = heads.mergedShape(capped.shape);
  const allMasks = [...masks.map((mask) => heads.splitMask(mask, shape)), ...visibility(capped, options)];
  const masked = modified(allMasks.reduce(applyMask, capped), modifyScores);
  const sinkScores = sinks && heads.splitMask(sinks.convert(type).reshape([...sinks.shape, 1, 1]), shape.with(-1, 1));
  const { probabilities, peak, total } = normalise(masked, sinkScores);
  const weights = modified(probabilities, modifyProbabilities);
  const output = contract(weights, value, { ...axes, rhsContracting: [value.rank - 2] }).convert(query.type);
  return {
    output: heads.merge(output),
    scores: (step) => heads.merge({ scaled, capped, masked, normalised: probabilities }[step]),
    logSumExp: () => map([peak, total], (shift, sum) => shift.add(sum.log())).reshape(shape.slice(0, -1)),
  };
}

/** One over the square root of the last size. */
function defaultScale({ builder, shape }: Tensor, type: ElementType): Tensor | number {
  const depth = shape[shape.length - 1];
  if (typeof depth === 'number') return 1 / Math.sqrt(Math.max(depth, 1));
  return builder.full([], dims.max(depth, 1), type).map((size) => size.rsqrt());
}

/** Queries that share a head of keys get an axis of their own, so that keys and values are never repeated. */
class HeadGroups {
  private readonly axis: number;
  private readonly count: Dim;
  private readonly sizes: Shape;

  constructor({ builder, shape, rank }: Tensor, key: Tensor) {
    this.axis = rank - 3;
    const [own, shared] = [shape[this.axis], key.shape[this.axis]];
    const group = builder.areEqual(own, shared) ? 1 : dims.floorDiv(own, dims.max(shared, 1));
    this.count = builder.requireEqual(own, dims.mul(shared, group), (show) => {
      return `the queries' ${show(own)} heads must be a multiple of the keys' ${show(shared)}`;
    });
    this.sizes = group === 1 ? [own] : [shared, group];
  }

  split(x: Tensor): Tensor {
    return x.reshape(x.shape.toSpliced(this.axis, 1, ...this.sizes));
  }

  /** A mask that broadcasts to `shape`, as one that broadcasts to the split scores. It is not stretched, so nothing is copied. */
  splitMask(mask: Tensor, shape: Shape): Tensor {
    const checked = stretch(mask, shape);
    if (this.sizes.length === 1) return checked;
    if (mask.rank < 3) return mask;
    if (mask.shape.at(-3) === 1) return mask.reshape(mask.shape.toSpliced(-2, 0, 1));
    return stretch(mask, mask.shape.with(-3, this.count)).reshape(mask.shape.toSpliced(-3, 1, ...this.sizes));
  }

  merge(x: Tensor): Tensor {
    return x.reshape(this.mergedShape(x.shape));
  }

  mergedShape(shape: Shape): Shape {
    return shape.toSpliced(this.axis, this.sizes.length, this.count);
  }
}

function applyMask(scores: Tensor, mask: Tensor): Tensor {
  return map([scores, mask], (score, entry) =>
    entry.type === i1 ? entry.select(score, -Infinity) : score.add(entry.convert(score.type)),
  );
}

/** The mask that positions imply, if there is one. It broadcasts to the scores. */
function visibility(scores: Tensor, { offset = 0, before, after, keyCount }: AttentionOptions): Tensor[] {
  const { builder, shape, rank } = scores;
  if (before === undefined && after === undefined && keyCount === undefined) return [];
  const tables = [offset, keyCount].filter((each) => each instanceof Tensor);
  for (const table of tables) {
    builder.requireEqualShapes(table.shape, [shape[0]], (show) => {
      return `attention needs a length for each of ${show(shape[0])} sequences, but has ${show(table.shape)}`;
    });
  }
  const varies = (axis: number): boolean => axis >= rank - 2 || (axis === 0 && tables.length > 0);
  const sizes = shape.map((size, axis) => (varies(axis) ? size : 1));
  const mask = generate(builder, sizes, (position) => {
    const read = (entry: PerBatch): Scalar | Dim =>
      entry instanceof Tensor ? entry.at([position[0]]).convert(index) : entry;
    const [own, seen] = [position[rank - 2].add(read(offset)), position[rank - 1]];
    const tests = [
      ...(before === undefined ? [] : [own.sub(seen).le(Math.min(before, dims.MAX_SIZE))]),
      ...(after === undefined ? [] : [seen.sub(own).le(Math.min(after, dims.MAX_SIZE))]),
      ...(keyCount === undefined ? [] : [seen.lt(read(keyCount))]),
    ];
    return tests.reduce((a, b) => a.and(b));
  });
  return [mask];
}

/** Softmax along the last axis. A row that is all masked has a peak of 0 and a total of 1, and so comes out as zeros. */
function normalise(scores: Tensor, sinks: Tensor | undefined) {
  const [axes, column] = [[scores.rank - 1], scores.shape.with(-1, 1)];
  const greatest = reduce([scores], [-Infinity], axes, ([a], [b]) => [a.max(b)])[0].reshape(column);
  const bound = sinks ? map([greatest, sinks], (a, b) => a.max(b)) : greatest;
  const peak = bound.map((score) => score.eq(-Infinity).select(0, score));
  const power = (x: Tensor): Tensor => map([x, peak], (score, shift) => score.sub(shift).exp());
  const powers = power(scores);
  const sum = reduce([powers], [0], axes, ([a], [b]) => [a.add(b)])[0].reshape(column);
  const total = (sinks ? sum.add(power(sinks)) : sum).map((each) => each.eq(0).select(1, each));
  return { probabilities: powers.mul(total.like(1).div(total)), peak, total };
}
