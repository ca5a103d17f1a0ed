// A tensor under construction: an element type, a symbolic shape, and contents that become IR only when needed.
import { flowTensor } from '@weft/dialect-flow';
import { shapedType } from '@weft/dialect-standard';
import { checkLimit, complexType, dims, type Dim, type Location, type SymbolSource, type Value } from '@weft/ir-core';
import { elementAt } from './element-access.ts';
import { asElementType, isIntegral, storedTypeOf, type ElementType, type Literal } from './element-types.ts';
import { materialise } from './materialise.ts';
import { map } from './ops/elementwise.ts';
import { broadcastTo, reshape, transpose } from './ops/layout.ts';
import type { Scalar } from './scalar/scalar.ts';
import type { Scope } from './scope.ts';
import { areIdentical, isSmall, positionsOf, range, shapeText, type Shape } from './shapes.ts';
import type { TensorBuilder } from './tensor-builder.ts';

export type Contents =
  | { readonly kind: 'stored'; readonly value: Value }
  /** Each element, in row-major order. Outside kernels, they are all constants or sizes. */
  | { readonly kind: 'listed'; readonly elements: readonly Scalar[] }
  /** `axes` has, for each axis of the source, the axis that it becomes, or -1 if it has size 1. */
  | { readonly kind: 'broadcast'; readonly source: Tensor; readonly axes: readonly number[] }
  | { readonly kind: 'complex'; readonly real: Tensor; readonly imag: Tensor };

/** A tensor value, whose methods give new ones and emit what computes them. */
export class Tensor {
  private readonly home: Scope;
  private readonly location: Location;
  private materialised: Value | undefined = undefined;

  private constructor(
    readonly builder: TensorBuilder,
    readonly type: ElementType,
    private sizes: Shape,
    private held: Contents,
  ) {
    checkLimit('rank', sizes.length);
    this.home = builder.scope.host;
    this.location = builder.location;
  }

  /** A tensor of rank 0. */
  static of(element: Scalar): Tensor {
    return Tensor.listed([], [element]);
  }

  static complex(real: Tensor, imag: Tensor): Tensor {
    const { builder, type } = real;
    if (type.kind !== 'float' || imag.type !== type) {
      builder.invalid(`the parts of a complex tensor must be floats of one type, not ${real} and ${imag}`);
    }
    const shape = builder.requireEqualShapes(real.shape, imag.shape, (show) => {
      return `the parts of a complex tensor have the shapes ${show(real.shape)} and ${show(imag.shape)}`;
    });
    const [a, b] = [real.withShape(shape), imag.withShape(shape)];
    return new Tensor(builder, complexType(type), shape, { kind: 'complex', real: a, imag: b });
  }

  /** @internal A real tensor. Without `shape`, each dynamic size is a new symbol. */
  static stored(builder: TensorBuilder, value: Value, type: ElementType, shape?: Shape): Tensor {
    const sizes =
      shape ??
      value.tensorType.shape.map((size, axis) =>
        size < 0 ? dims.symbol({ value, axis } satisfies SymbolSource) : size,
      );
    return new Tensor(builder, type, sizes, { kind: 'stored', value });
  }

  /** @internal */
  static listed(shape: readonly number[], elements: readonly Scalar[]): Tensor {
    const [{ builder, type }] = elements;
    if (type.kind === 'complex') {
      const parts = [elements.map(({ real }) => real), elements.map(({ imag }) => imag)];
      return Tensor.complex(Tensor.listed(shape, parts[0]), Tensor.listed(shape, parts[1]));
    }
    if (shape.length > 0 && elements.every((element) => element.isSameAs(elements[0]))) {
      return Tensor.filled(shape, Tensor.of(elements[0]));
    }
    return new Tensor(builder, type, shape, { kind: 'listed', elements });
  }

  /** @internal `element` has rank 0. */
  static filled(shape: Shape, element: Tensor): Tensor {
    return element.expanded(shape, []);
  }

  get shape(): Shape {
    return this.sizes;
  }

  /** @internal */
  get contents(): Contents {
    return this.held;
  }

  get rank(): number {
    return this.shape.length;
  }

  get real(): Tensor {
    return this.held.kind === 'complex' ? this.held.real : this;
  }

  /** Zeros, for a real tensor. */
  get imag(): Tensor {
    return this.held.kind === 'complex' ? this.held.imag : this.builder.full(this.shape, 0, this.type);
  }

  /** The one value of all elements, if that is known. */
  get splat(): Scalar | undefined {
    const { held } = this;
    if (held.kind === 'listed') return held.elements.length === 1 ? held.elements[0] : undefined;
    if (held.kind === 'broadcast') return held.source.splat;
    return held.kind === 'complex' && held.real.splat && held.imag.splat ? this.at(this.shape.map(() => 0)) : undefined;
  }

  /** The elements of a small integer tensor in row-major order, if they are known. `readIntegers` also checks that they have not wrapped. */
  get integers(): Dim[] | undefined {
    if (!isIntegral(this.type) || !isSmall(this.shape)) return undefined;
    if (!this.isKnown && !this.shape.includes(0)) return undefined;
    const values = positionsOf(this.shape).map((position) => this.at(position).dim);
    return values.every((value) => value !== undefined) ? values : undefined;
  }

  /** @internal Whether the elements can be had without reading memory. */
  get isKnown(): boolean {
    const { held } = this;
    if (held.kind === 'complex') return held.real.isKnown && held.imag.isKnown;
    return held.kind === 'broadcast' ? held.source.isKnown : held.kind === 'listed';
  }

  /** @internal The IR value of a real tensor. It is emitted where the tensor was made, so that every use can see it. */
  get value(): Value {
    if (this.held.kind === 'stored') return this.held.value;
    return (this.materialised ??= this.builder.within(this.home, () => {
      this.builder.location = this.location;
      return materialise(this);
    }));
  }

  /** One element, for use in a kernel. Each index is clamped to its axis. */
  at(index: readonly (Scalar | Dim)[]): Scalar {
    return elementAt(this, index);
  }

  map(compute: (element: Scalar) => Scalar): Tensor {
    return map([this], compute);
  }

  convert(type: ElementType): Tensor {
    return asElementType(type) === this.type ? this : this.map((element) => element.convert(type));
  }

  add(other: Tensor | Literal): Tensor {
    return map([this, this.like(other)], (a, b) => a.add(b));
  }

  sub(other: Tensor | Literal): Tensor {
    return map([this, this.like(other)], (a, b) => a.sub(b));
  }

  mul(other: Tensor | Literal): Tensor {
    return map([this, this.like(other)], (a, b) => a.mul(b));
  }

  div(other: Tensor | Literal): Tensor {
    return map([this, this.like(other)], (a, b) => a.div(b));
  }

  neg(): Tensor {
    return this.map((element) => element.neg());
  }

  reshape(shape: Shape): Tensor {
    return reshape(this, shape);
  }

  /** By default, swaps the last two axes. */
  transpose(permutation: readonly number[] = [...range(this.rank - 2), this.rank - 1, this.rank - 2]): Tensor {
    return transpose(this, permutation);
  }

  /** Broadcasts as NumPy does, with the last axes aligned. */
  broadcastTo(shape: Shape): Tensor {
    return broadcastTo(this, shape);
  }

  /** A literal as a tensor of rank 0 with this one's element type. A tensor is passed through. */
  like(value: Tensor | Literal): Tensor {
    return value instanceof Tensor ? value : this.builder.full([], value, this.type);
  }

  /** Applies a rearrangement to a real tensor, or to each part of a complex one. */
  mapParts(rearrange: (part: Tensor, which: 'real' | 'imag') => Tensor): Tensor {
    const real = rearrange(this.real, 'real');
    return this.type.kind === 'complex' ? Tensor.complex(real, rearrange(this.imag, 'imag')) : real;
  }

  toString(): string {
    return `${this.type.text}${shapeText(this.shape)}`;
  }

  /** @internal A lazy broadcast. Each of `axes` is -1, or an axis of `shape` whose size is known to match. */
  expanded(shape: Shape, axes: readonly number[]): Tensor {
    const { builder, type, held } = this;
    if (held.kind === 'complex') return this.mapParts((part) => part.expanded(shape, axes));
    const isInPlace = (to: number, from: number): boolean => to === from || (to < 0 && shape[from] === 1);
    if (shape.length === this.rank && axes.every(isInPlace)) return this.withShape(shape);
    if (held.kind !== 'broadcast') return new Tensor(builder, type, shape, { kind: 'broadcast', source: this, axes });
    const composed = held.axes.map((axis) => axes[axis] ?? -1);
    return held.source.expanded(shape, composed);
  }

  /** @internal The same tensor, described by sizes that are known to equal its own. */
  withShape(shape: Shape): Tensor {
    const { builder, type, held } = this;
    if (areIdentical(shape, this.shape) || held.kind === 'listed') return this;
    if (held.kind === 'complex') return this.mapParts((part) => part.withShape(shape));
    if (held.kind === 'broadcast') return new Tensor(builder, type, shape, held);
    const isRetyped = shapedType(shape, storedTypeOf(type)) !== held.value.type;
    return Tensor.stored(builder, isRetyped ? this.reshapedValue(shape) : held.value, type, shape);
  }

  /** @internal Restates the shape in the IR too, so that later passes see which sizes are one. */
  refine(shape: Shape): void {
    if (this.held.kind !== 'stored' || areIdentical(shape, this.shape)) return;
    const isRestated = shape.some((size, axis) => !haveOneSource(size, this.shape[axis]));
    if (isRestated) this.held = { kind: 'stored', value: this.reshapedValue(shape) };
    this.sizes = shape;
  }

  /** @internal Emits a reshape of a real tensor, unchecked. `type` may leave open sizes that `shape` knows. */
  reshapedValue(shape: Shape, type = shapedType(shape, storedTypeOf(this.type))): Value {
    const { host } = this.builder.scope;
    const resultSizes = shape.filter((_, axis) => type.shape[axis] < 0).map((size) => host.index(size));
    const fields = { source: this.value, sourceSizes: host.sizes.dynamicSizes(this.shape), resultSizes };
    return flowTensor.reshape.build(host.ir, fields, { resultTypes: [type] }).result;
  }
}

/** Whether two sizes differ at most in their bounds, which the IR doesn't hold. */
function haveOneSource(a: Dim, b: Dim): boolean {
  const [x, y] = [dims.asAtom(a), dims.asAtom(b)];
  return a === b || (x?.kind === 'symbol' && y?.kind === 'symbol' && x.source === y.source);
}
