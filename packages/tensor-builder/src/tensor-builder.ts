// The state of one function under construction: where ops go, their location, and what is known about sizes.
import { arith, weftAssert } from '@weft/dialect-standard';
import { Block, Builder, dims, i1, i64, InvalidInputError, DynamicSizeError, UnsupportedError } from '@weft/ir-core';
import type { DenseElements, Dim, Location, TensorType, Type, Value } from '@weft/ir-core';
import { constantTensor, unwrap, wrap } from './boundary.ts';
import { asElementType, isIntegral, type ElementType, type Literal } from './element-types.ts';
import type { Broadcasting } from './ops/broadcasting.ts';
import { readScalar } from './read-back.ts';
import { Scalar } from './scalar/scalar.ts';
import { Scope } from './scope.ts';
import { shapeText, type Shape } from './shapes.ts';
import { isPolynomial, SizeFacts, type Relation } from './size-facts.ts';
import { StretchFacts } from './stretch-facts.ts';
import { Tensor } from './tensor.ts';

/** Words a failed check. `show` gives the text for a size or a shape, which may be filled in only at run time. */
export type Explanation = (show: (sizes: Dim | Shape) => string) => string;

/** What the tensors of one function emit their ops through. */
export class TensorBuilder {
  /** How `map` and the ops built on it broadcast dynamic sizes. */
  broadcasting: Broadcasting = { isStrict: true };
  /** Given to each new op, and to each error. */
  location: Location;
  /** @internal */
  readonly facts = new SizeFacts();
  /** @internal */
  readonly stretches = new StretchFacts(this.facts);
  /** @internal Tensors whose shapes follow what assertions establish: the function's arguments. */
  refinable: readonly Tensor[] = [];
  /** @internal Whether the function needs the module's count of random draws. */
  drawsAtRandom = false;
  private current: Scope;

  constructor(ir: Builder) {
    this.location = ir.location;
    this.current = new Scope(ir, undefined, false);
  }

  /** @internal The innermost block being built. */
  get scope(): Scope {
    this.current.ir.location = this.current.host.ir.location = this.location;
    return this.current;
  }

  /** @internal The current scope, for an op on whole tensors. */
  get host(): Scope {
    if (this.isInKernel) this.unsupported('this operation is not supported in a region that computes one element');
    return this.scope;
  }

  /** Inserts where the next op goes. */
  get ir(): Builder {
    return this.scope.ir;
  }

  /** Whether the code being built computes one element, as that of a `map` or a combiner does. */
  get isInKernel(): boolean {
    return this.current.isKernel;
  }

  /** @internal A new block within the current one. */
  nested(kind: 'host' | 'kernel', argumentTypes: readonly Type[] = []): Scope {
    const parent = kind === 'host' ? this.host : this.current;
    return new Scope(new Builder(new Block(argumentTypes), this.location), parent, kind === 'kernel');
  }

  /** @internal Builds in `scope` for the length of `build`. */
  within<T>(scope: Scope, build: () => T): T {
    const { current, location } = this;
    this.current = scope;
    try {
      return build();
    } finally {
      this.current = current;
      this.location = location;
    }
  }

  invalid(message: string): never {
    throw new InvalidInputError(message, this.location);
  }

  unsupported(message: string): never {
    throw new UnsupportedError(message, this.location);
  }

  /** Refuses for the sake of a size that is dynamic. */
  needsStaticSize(message: string): never {
    throw new DynamicSizeError(message, this.location);
  }

  /** A constant, or a size as a number of `type`. */
  scalar(value: Literal | Dim, type: ElementType): Scalar {
    return Scalar.of(this, value, asElementType(type));
  }

  constant(elements: DenseElements): Tensor {
    return constantTensor(this, elements);
  }

  /** A tensor whose elements are all alike. It takes no memory unless something needs it whole. */
  full(shape: Shape, value: Literal | Dim, type: ElementType): Tensor {
    // The host has no floats, so a kernel converts a size.
    if (typeof value === 'object' && !isIntegral(type)) return this.full(shape, value, i64).convert(type);
    this.requireSizes(shape);
    return Tensor.filled(shape, Tensor.of(this.scalar(value, type)));
  }

  /** A small tensor of these elements, in row-major order. There must be at least one. */
  fromScalars(shape: readonly number[], elements: readonly Scalar[]): Tensor {
    return Tensor.listed(shape, elements);
  }

  /** A tensor of rank 1 with known, perhaps symbolic, contents. */
  integers(values: readonly Dim[], type: ElementType): Tensor {
    const elements = values.map((value) => this.scalar(value, type));
    return elements.length > 0 ? Tensor.listed([elements.length], elements) : this.full([0], 0, type);
  }

  /** The tensor that an IR value holds. `type` is needed if it is unsigned, or complex (a trailing axis of 2). */
  wrap(value: Value, type: Type = value.tensorType.element): Tensor {
    return wrap(this, value, asElementType(type));
  }

  /** Likewise, for a value of a real type whose sizes the caller knows. */
  wrapAs(value: Value, type: ElementType, shape: Shape): Tensor {
    return Tensor.stored(this, value, type, shape);
  }

  /** An integer as an `i64` on the host. */
  unwrapInteger(value: Dim): Value {
    if (typeof value === 'number') return this.scalar(value, i64).value;
    return arith.indexCast.build(this.ir, { operand: this.host.index(value) }, { resultTypes: [i64] }).result;
  }

  /** The inverse of `wrap`. Given `type`, the value is static and dynamic along the same axes as that is. */
  unwrap(tensor: Tensor, type?: TensorType): Value {
    return unwrap(tensor, type);
  }

  /** Whether `a` is known to equal `b` here. */
  areEqual(a: Dim, b: Dim): boolean {
    return a === b || (this.isAtMost(a, b) && this.isAtMost(b, a));
  }

  /** Whether `a <= b` is known here. */
  isAtMost(a: Dim, b: Dim): boolean {
    if (typeof a === 'number' && typeof b === 'number') return a <= b;
    return this.facts.isAtMost(this.current, a, b);
  }

  /** Checks that `a` equals `b`, now if possible and else at run time. Gives the simpler of the two. */
  requireEqual(a: Dim, b: Dim, explain: Explanation): Dim {
    if (!this.areEqual(a, b)) this.require({ predicate: 'eq', lhs: a, rhs: b }, explain);
    return typeof b === 'number' || (isPolynomial(b) && !isPolynomial(a)) ? b : a;
  }

  /** Checks that `a <= b`, now if possible and else at run time. */
  requireAtMost(a: Dim, b: Dim, explain: Explanation): void {
    if (!this.isAtMost(a, b)) this.require({ predicate: 'sle', lhs: a, rhs: b }, explain);
  }

  /** @internal Checks that `size` is 1 or equals `whole`, now if possible and else at run time. */
  requireStretchable(size: Dim, whole: Dim, explain: Explanation): void {
    if (this.stretches.has(this.current, size, whole)) return;
    this.requireAtMost(1, dims.max(dims.equal(size, 1), dims.equal(size, whole)), explain);
    this.stretches.learn(this.current.host, size, whole);
  }

  /** Checks that two shapes are equal, and gives the simpler size for each axis. */
  requireEqualShapes(a: Shape, b: Shape, explain: Explanation): Dim[] {
    if (a.length !== b.length) this.refute(explain);
    return a.map((size, axis) => this.requireEqual(size, b[axis], explain));
  }

  /** Checks that no size is negative. */
  requireSizes(shape: Shape): void {
    for (const size of shape) this.requireAtMost(0, size, (show) => `the shape ${show(shape)} has a negative size`);
  }

  /** Fails the call unless `condition` holds. `{0}`, `{1}` and so on in the message stand for `values`. */
  assert(condition: Tensor, message: string, values: readonly Dim[] = []): void {
    if (condition.type !== i1) this.invalid(`a condition must have elements of type i1, not ${condition.type.text}`);
    const { host, facts } = this;
    const truth = readScalar(condition);
    if (truth.dim === 1) return;
    const relation = truth.dim === undefined ? undefined : facts.relationOf(truth.dim);
    if (!relation) {
      weftAssert.build(host.ir, { condition: truth.value, values: values.map((value) => host.index(value)), message });
      return;
    }
    this.check(relation, message, values);
    this.refineArguments();
  }

  /** Restates the shapes of the function's arguments by what the checks so far establish, so that later passes know it too. */
  refineArguments(): void {
    if (this.host.parent) return;
    for (const tensor of this.refinable) tensor.refine(tensor.shape.map((size) => this.facts.simplify(size)));
  }

  private refute(explain: Explanation): never {
    this.invalid(explain((sizes) => (isShape(sizes) ? shapeText(sizes) : shapeText([sizes]).slice(1, -1))));
  }

  private require(relation: Relation, explain: Explanation): void {
    if (this.facts.conditionOf(relation) === 0) this.refute(explain);
    const values: Dim[] = [];
    const text = (size: Dim): string => (typeof size === 'number' ? `${size}` : `{${values.push(size) - 1}}`);
    const message = explain((sizes) => (isShape(sizes) ? `[${sizes.map(text).join(', ')}]` : text(sizes)));
    this.check(relation, message, values);
  }

  private check(relation: Relation, message: string, values: readonly Dim[]): void {
    const { host } = this.scope;
    const { predicate, lhs, rhs } = relation;
    const condition = arith.cmpi.build(host.ir, { predicate, lhs: host.index(lhs), rhs: host.index(rhs) }).result;
    weftAssert.build(host.ir, { condition, values: values.map((value) => host.index(value)), message });
    this.facts.learn(host, relation);
  }
}

function isShape(sizes: Dim | Shape): sizes is Shape {
  return Array.isArray(sizes);
}
