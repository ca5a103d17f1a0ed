// Branches and loops, which the host runs.
import { flowTensor } from '@weft/dialect-flow';
import { scf, shapedType } from '@weft/dialect-standard';
import { dims, DYNAMIC, i1, index, Region, tensorType } from '@weft/ir-core';
import type { Dim, ScalarValue, SymbolSource, TensorType, Value } from '@weft/ir-core';
import { storedTypeOf, type ElementType } from './element-types.ts';
import { mapMany } from './ops/elementwise.ts';
import { checkTypes, joinParts, splitParts, typesOf } from './parts.ts';
import { readIntegers, readScalar } from './read-back.ts';
import type { Scalar } from './scalar/scalar.ts';
import type { Scope } from './scope.ts';
import { isSize, type SizeSource } from './size-facts.ts';
import type { TensorBuilder } from './tensor-builder.ts';
import { Tensor } from './tensor.ts';

type Branch = () => readonly Tensor[];
type Step = (carried: Tensor[]) => readonly Tensor[];

/** How tensors cross the edges of regions. A size that is the same on every edge stays known beyond them. */
class Crossing {
  private readonly types: readonly ElementType[];
  /** For each real part, its sizes: undefined where they vary. */
  private readonly shapes: (Dim | undefined)[][];

  constructor(
    private readonly builder: TensorBuilder,
    private readonly first: readonly Tensor[],
  ) {
    this.types = typesOf(first);
    this.shapes = splitParts(first).map(({ shape }) => [...shape]);
  }

  get valueTypes(): TensorType[] {
    return splitParts(this.first).map(({ type }, at) => {
      const sizes = this.shapes[at].map((size) => (typeof size === 'number' ? size : DYNAMIC));
      return tensorType(sizes, storedTypeOf(type));
    });
  }

  /** Takes in the tensors on another edge, and says whether any more sizes now vary. */
  widen(what: string, tensors: readonly Tensor[]): boolean {
    const { builder, first } = this;
    checkTypes(builder, what, tensors, this.types);
    tensors.forEach((tensor, at) => {
      if (tensor.rank !== first[at].rank)
        builder.invalid(`${what} must have one rank, but are ${first[at]} and ${tensor}`);
    });
    let hasChanged = false;
    splitParts(tensors).forEach(({ shape }, at) => {
      this.shapes[at] = this.shapes[at].map((size, axis) => {
        if (size === undefined || builder.areEqual(size, shape[axis])) return size;
        hasChanged = true;
        return undefined;
      });
    });
    return hasChanged;
  }

  pass(tensors: readonly Tensor[]): Value[] {
    const { valueTypes } = this;
    return splitParts(tensors).map((part, at) =>
      part.value.type === valueTypes[at] ? part.value : part.reshapedValue(part.shape, valueTypes[at]),
    );
  }

  receive(values: readonly Value[]): Tensor[] {
    const { builder } = this;
    return joinParts<Tensor>(Tensor, this.types, (at, type) => {
      const [value, known] = [values[at], this.shapes[at]];
      const shape = known.map((size, axis) => size ?? dims.symbol({ value, axis } satisfies SymbolSource));
      if (known.every((size) => typeof size !== 'object')) return Tensor.stored(builder, value, type, shape);
      const fields = { source: value, sourceSizes: builder.host.sizes.dynamicSizes(shape) };
      const resultTypes = [shapedType(shape, storedTypeOf(type))];
      return Tensor.stored(builder, flowTensor.tieShape.build(builder.ir, fields, { resultTypes }).result, type, shape);
    });
  }
}

function checkPredicate(predicate: Tensor): Tensor {
  checkTypes(predicate.builder, 'a predicate', [predicate], [i1]);
  return predicate;
}

/** Gives the results in place of two branches whose own have these ranks, which differ. */
type Unequal = (ranks: readonly (readonly number[])[]) => Tensor[];

/** The results of one of two branches. They must agree in type and, without `unequal`, in rank. They may differ in size. */
export function cond(predicate: Tensor, whenTrue: Branch, whenFalse: Branch, unequal?: Unequal): Tensor[] {
  if (!predicate.builder.isInKernel) return branch(readScalar(checkPredicate(predicate)), whenTrue, whenFalse, unequal);
  const [these, those] = [whenTrue(), whenFalse()];
  return these.map((one, at) => mapMany([predicate, one, those[at]], (holds, a, b) => [holds.select(a, b)])[0]);
}

/** The results of the branch at `selector`, or of the last if there is no such branch. */
export function switchCase(selector: Tensor, branches: readonly Branch[]): Tensor[] {
  const { builder } = selector;
  if (branches.length === 0) builder.invalid('a switch needs at least one branch');
  const chosen = builder.isInKernel ? undefined : readIntegers(selector.reshape([]))[0];
  // Halving keeps the nesting shallow. A selector that is out of range is never in a lower half.
  const among = (first: number, end: number): Tensor[] => {
    if (end - first === 1) return [...branches[first]()];
    const middle = Math.floor((first + end) / 2);
    const [lower, upper] = [(): Tensor[] => among(first, middle), (): Tensor[] => among(middle, end)];
    if (chosen === undefined) {
      const isLower = selector.map((which) => which.ge(first).and(which.lt(middle)));
      return cond(isLower, lower, upper);
    }
    const isLower = dims.min(dims.less(first - 1, chosen), dims.less(chosen, middle));
    return branch(builder.scalar(isLower, i1), lower, upper);
  };
  return among(0, branches.length);
}

function branch(condition: Scalar, whenTrue: Branch, whenFalse: Branch, unequal?: Unequal): Tensor[] {
  const { builder } = condition;
  if (condition.constant !== undefined) return [...(condition.constant ? whenTrue : whenFalse)()];
  const scopes = [builder.nested('host'), builder.nested('host')];
  const yielded = [whenTrue, whenFalse].map((build, at) => builder.within(scopes[at], build));
  const ranks = yielded.map((tensors) => tensors.map(({ rank }) => rank));
  if (unequal && ranks[0].length === ranks[1].length && ranks[0].join() !== ranks[1].join()) {
    for (const scope of scopes) scope.discard();
    return unequal(ranks);
  }
  const crossing = new Crossing(builder, yielded[0]);
  crossing.widen("the branches' results", yielded[1]);
  const regions = scopes.map((scope, at) => yieldFrom(builder, scope, crossing, yielded[at]));
  const parts = { resultTypes: crossing.valueTypes, regions };
  return crossing.receive(scf.ifOp.build(builder.ir, { condition: condition.value }, parts).results);
}

function yieldFrom(builder: TensorBuilder, scope: Scope, crossing: Crossing, tensors: readonly Tensor[]): Region {
  builder.within(scope, () => scf.yieldOp.build(builder.ir, { operands: crossing.pass(tensors) }));
  return new Region(scope.ir.block);
}

/** Builds a loop's body, supposing that shapes stay as they start. Where one does not, it is built again. */
function loopBody(
  builder: TensorBuilder,
  crossing: Crossing,
  counters: readonly (typeof index)[],
  step: (carried: Tensor[], counters: readonly Value[]) => readonly Tensor[],
): Region {
  for (;;) {
    const scope = builder.nested('host', [...counters, ...crossing.valueTypes]);
    const values = scope.ir.block.arguments;
    const next = builder.within(scope, () => {
      const tensors = step(crossing.receive(values.slice(counters.length)), values);
      return crossing.widen("a loop's carried values", tensors) ? undefined : tensors;
    });
    if (next) return yieldFrom(builder, scope, crossing, next);
    scope.discard();
  }
}

/** Replaces the carried tensors by `step` of them, for as long as `test` of them holds. */
export function loop(
  builder: TensorBuilder,
  initial: readonly Tensor[],
  test: (carried: Tensor[]) => Tensor,
  step: Step,
): Tensor[] {
  const crossing = new Crossing(builder, initial);
  const after = loopBody(builder, crossing, [], step);
  const before = builder.nested('host', crossing.valueTypes);
  builder.within(before, () => {
    const forwarded = before.ir.block.arguments;
    const condition = readScalar(checkPredicate(test(crossing.receive(forwarded)))).value;
    scf.condition.build(builder.ir, { condition, forwarded });
  });
  const parts = { resultTypes: crossing.valueTypes, regions: [new Region(before.ir.block), after] };
  return crossing.receive(scf.whileOp.build(builder.ir, { initial: crossing.pass(initial) }, parts).results);
}

/** The counter's values: from `lower`, by a positive `step`, while below `upper`. */
export interface LoopBounds {
  readonly lower?: Dim;
  readonly upper: Dim;
  readonly step?: number;
}

/** A loop whose counter the host knows, so that a slice at the counter is a view and nothing is read back. */
export function countedLoop(
  builder: TensorBuilder,
  { lower = 0, upper, step = 1 }: LoopBounds,
  initial: readonly Tensor[],
  body: (counter: Dim, carried: Tensor[]) => readonly Tensor[],
): Tensor[] {
  if (step < 1) builder.invalid(`a loop's step must be positive, not ${step}`);
  const count = dims.ceilDiv(dims.sub(upper, lower), step);
  if (dims.isAtMost(count, 0)) return [...initial];
  if (count === 1) return [...body(lower, [...initial])];
  const crossing = new Crossing(builder, initial);
  const region = loopBody(builder, crossing, [index], (carried, [value]) => {
    const source: SizeSource = { value, isSize: typeof count !== 'number' && dims.symbolsOf(count).every(isSize) };
    const turn = dims.symbol(source, { max: Math.min(dims.bounds(count).max, dims.MAX_SIZE) - 1 });
    builder.facts.learn(builder.host, { predicate: 'sle', lhs: dims.add(turn, 1), rhs: count });
    return body(dims.add(lower, dims.mul(turn, step)), carried);
  });
  const { host } = builder;
  const fields = {
    lower: host.index(0),
    upper: host.index(count),
    step: host.index(1),
    initial: crossing.pass(initial),
  };
  return crossing.receive(scf.forOp.build(host.ir, fields, { regions: [region] }).results);
}

/** What is the same in every turn of a loop about a tensor that its body makes. */
export interface Invariants {
  readonly type: ElementType;
  /** Undefined where a size may vary, or is not known before the loop. */
  readonly shape: readonly (Dim | undefined)[];
  /** The value of all its elements, if that is one constant. */
  readonly constant: ScalarValue | undefined;
}

/** Builds a loop's body and throws it away, to learn of the `others` that it makes beside the `next` carried values. */
export function previewLoop(
  builder: TensorBuilder,
  initial: readonly Tensor[],
  body: (counter: Dim, carried: Tensor[]) => { readonly next: readonly Tensor[]; readonly others: readonly Tensor[] },
): Invariants[] {
  const [newest] = dims.symbolsOf(dims.symbol(undefined));
  const ifOuter = (size: Dim): Dim | undefined =>
    dims.symbolsOf(size).every(({ id }) => id < newest.id) ? size : undefined;
  let invariants: Invariants[] = [];
  const { entry } = loopBody(builder, new Crossing(builder, initial), [index], (carried, [value]) => {
    const { next, others } = body(dims.symbol({ value, isSize: true } satisfies SizeSource), carried);
    invariants = others.map(({ type, shape, splat }) => ({
      type,
      shape: shape.map(ifOuter),
      constant: splat?.constant,
    }));
    return next;
  });
  while (entry.last) entry.last.erase();
  return invariants;
}
