// Finds attention that is written out: a product, a softmax with whatever scales, caps and masks its scores, and a second
// product. Reshapes and transposes may stand between any of them.
import { flowTensor } from '@weft/dialect-flow';
import { LoopNest, matchContraction, type Access } from '@weft/dialect-linalg';
import { math, tensor } from '@weft/dialect-standard';
import { AffineMap, type Operation, type ShapeAnalysis, type Use, type Value } from '@weft/ir-core';
import { labelsFor, leavesOf, regroup, resized, sizeOf, type Axis, type Labels } from '../tensors/axes.ts';
import { copyOf, isElementwise, splatOf } from '../views.ts';

/** PyTorch's safe softmax of masked f16 scores takes about 25 ops. */
const MAX_LENGTH = 64;

export interface Chain {
  /** The loops of each generic, each after those that it reads. Elementwise work may follow the second product. */
  readonly nests: ReadonlyMap<LoopNest, Labels>;
  /** The results of all but the last, and the reshapes of those. */
  readonly inner: ReadonlySet<Value>;
  /** The axes of the scores but for the keys: batches, heads and queries. */
  readonly rows: readonly Axis[];
  readonly keys: Axis;
}

/** The attention whose scores `first` computes. */
export function findChain(first: LoopNest, shapes: ShapeAnalysis): Chain | undefined {
  const found = followScores(first.op);
  if (!found) return undefined;
  const { inner, last } = found;
  const [weights, ...others] = last.inputs.filter(({ value }) => inner.has(value));
  if (!weights?.map.isProjectedPermutation || others.length > 0) return undefined;
  const own = labelsFor(shapes.shapeOf(weights.value));
  const loops = labelsFor(last.extents(shapes)).map((fresh, at) => own[weights.map.positions.indexOf(at)] ?? fresh);
  const [keys, ...summed] = loops.filter((_, at) => last.iterators[at] === 'reduction').flat();
  if (!own.flat().includes(keys) || summed.length > 0) return undefined;

  const labeller = new Labeller(first.op, inner, keys, shapes);
  if (!labeller.addNest(last, loops)) return undefined;
  const rows = own.flat().filter((axis) => axis !== keys);
  const isRow = (axis: Axis): boolean => leavesOf(rows).includes(axis);
  for (const product of [...labeller.nests.keys()].filter((nest) => matchContraction(nest))) {
    for (const input of product.inputs.filter(({ value }) => !inner.has(value)))
      splitAsRepeated(input, labeller.nests.get(product) as Labels, isRow, shapes);
  }
  addEpilogue(last, labeller.nests, inner, isRow, shapes);
  return { nests: labeller.nests, inner, rows, keys };
}

/** Takes in the elementwise work on a result, from which a reshape would otherwise part it. */
function addEpilogue(
  last: LoopNest,
  nests: Map<LoopNest, Labels>,
  inner: Set<Value>,
  canSplit: (axis: Axis) => boolean,
  shapes: ShapeAnalysis,
): void {
  const onlyUseOf = ({ hasOneUse, uses }: Value): Use | undefined =>
    hasOneUse && uses[0].user.block === last.op.block ? uses[0] : undefined;
  const direct = onlyUseOf(last.op.result);
  const use = direct && flowTensor.reshape.is(direct.user) ? onlyUseOf(direct.user.result) : direct;
  const reader = LoopNest.of(use?.user);
  const access = use && reader?.inputs[use.index];
  if (!reader || !access?.map.isPermutation || !isElementwise(reader) || inner.size > MAX_LENGTH) return;
  const own = labelsThrough(last.outputs[0], nests.get(last) as Labels);
  // A reader that merges axes can be split later, and may have readers of its own that should be split with it.
  const labels = use === direct ? own : regroup(own, shapes.shapeOf(access.value), canSplit);
  if (!labels || (use !== direct && labels.some((axes) => axes.length > 1))) return;
  inner.add(last.op.result).add(access.value);
  nests.set(reader, labelsThrough({ ...access, map: access.map.inverse() }, labels));
  addEpilogue(reader, nests, inner, canSplit, shapes);
}

/** All that is computed from the scores, if it holds a softmax and serves only one other product. It may hold `slice` too. */
export function followScores(first: Operation, slice?: Operation): { inner: Set<Value>; last: LoopNest } | undefined {
  const inner = new Set([first.result]);
  const between: LoopNest[] = [];
  let last: LoopNest | undefined;
  for (const value of inner) {
    for (const { user, index } of value.uses) {
      if (tensor.dim.is(user)) continue;
      if (user.block !== first.block || user.results.length !== 1 || inner.size > MAX_LENGTH) return undefined;
      const nest = LoopNest.of(user);
      if (nest ? index >= nest.inputs.length : user !== slice && !flowTensor.reshape.is(user)) return undefined;
      if (nest && matchContraction(nest)) {
        if (last) return undefined;
        last = nest;
        continue;
      }
      inner.add(user.result);
      if (nest) between.push(nest);
    }
  }
  const hasSoftmax = between.some(hasPower) && between.some(({ isParallel }) => !isParallel);
  return last && hasSoftmax ? { inner, last } : undefined;
}

/** Whether it takes an exponential, which tells a softmax from a norm. */
export function hasPower({ op }: LoopNest): boolean {
  return op.body.operations.some((each) => math.exp.is(each));
}

/** Names the axes backwards from the second product. Each method says whether the names agree. */
class Labeller {
  readonly nests = new Map<LoopNest, Labels>();
  private readonly known = new Map<Value, Labels>();

  constructor(
    private readonly first: Operation,
    private readonly inner: ReadonlySet<Value>,
    private readonly keys: Axis,
    private readonly shapes: ShapeAnalysis,
  ) {}

  addNest(nest: LoopNest, loops: Labels): boolean {
    const [{ value: initial }] = nest.outputs;
    const agrees = nest.inputs.every(
      ({ value, map }) => !this.inner.has(value) || this.addValue(value, labelsThrough({ value, map }, loops)),
    );
    this.nests.set(nest, loops);
    return agrees && (tensor.empty.is(initial.definingOp) || splatOf(initial) !== undefined);
  }

  private addValue(value: Value, labels: Labels): boolean {
    const [op, earlier] = [value.definingOp as Operation, this.known.get(value)];
    const leaves = leavesOf(labels.flat());
    if (this.shapes.shapeOf(value).some((size, axis) => size !== sizeOf(labels[axis]))) return false;
    if (earlier) return leavesOf(earlier.flat()).every((axis, at) => axis === leaves[at]);
    if (new Set(leaves).size < leaves.length) return false;
    this.known.set(value, labels);

    const nest = LoopNest.of(op);
    if (!nest) {
      const source = regroup(labels, this.shapes.shapeOf(op.operands[0]), (axis) => axis !== this.keys);
      return source !== undefined && this.addValue(op.operands[0], source);
    }
    const fresh = labelsFor(nest.extents(this.shapes));
    const reduced = fresh.filter((_, at) => nest.iterators[at] === 'reduction').flat();
    const isAlongKeys = reduced.length === 1 && reduced[0].size === this.keys.size && !leaves.includes(this.keys);
    if (op !== this.first && reduced.length > 0 && !isAlongKeys) return false;
    const loops = fresh.map(
      (own, at) =>
        labels[nest.outputs[0].map.positions.indexOf(at)] ?? (op === this.first ? own : own.map(() => this.keys)),
    );
    return this.addNest(nest, loops);
  }
}

/** An axis that a formula indexes has no name. */
function labelsThrough({ map }: Access, loops: Labels): Labels {
  return map.positions.map((position) => loops[position] ?? []);
}

/**
 * Grouped-query attention repeats each head of keys and values, by a broadcast and a reshape. With the heads split as
 * they were before that reshape, the products read the one copy.
 */
function splitAsRepeated(
  access: Access,
  loops: Labels,
  canSplit: (axis: Axis) => boolean,
  shapes: ShapeAnalysis,
): void {
  const [labels, copy] = [resized(labelsThrough(access, loops), shapes.shapeOf(access.value)), copyOf(access.value)];
  if (copy) {
    const own = copy.iterators.map((_, at) => labels[copy.outputs[0].map.positions.indexOf(at)]);
    return splitAsRepeated(copy.inputs[0], own, canSplit, shapes);
  }
  const source = flowTensor.reshape.match(access.value)?.source;
  const before = source && copyOf(source) && regroup(labels, shapes.shapeOf(source), canSplit);
  if (before) splitAsRepeated({ value: source, map: AffineMap.identity(before.length) }, before, canSplit, shapes);
}
