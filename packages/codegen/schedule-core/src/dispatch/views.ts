// Strided views of memory, and the kernel IR's names for element types.
import { dims, UnsupportedError, type Dim, type Value } from '@weft/ir-core';
import { isStorageType, type StorageType } from '@weft/kernel-ir';

/** A position in a tensor or in a loop nest. */
export type Index = readonly Dim[];

/** The element at `index` is element `offset + index · strides` of a binding, or of the thread's scratch memory. */
export interface View {
  readonly binding: number | 'scratch';
  readonly storage: StorageType;
  readonly offset: Dim;
  readonly strides: readonly Dim[];
}

/** The positions of a whole tensor that a slice takes. */
export interface Window {
  readonly offsets: Index;
  readonly steps: Index;
  /** For each axis of the slice, the axis of the whole that it runs along. */
  readonly axes: readonly number[];
}

/** A view of a tensor whose elements lie in order, with no gaps. */
export function rowMajor(binding: View['binding'], storage: StorageType, shape: readonly Dim[], offset: Dim = 0): View {
  return { binding, storage, offset, strides: shape.map((_, axis) => dims.product(shape.slice(axis + 1))) };
}

/** Where the element at `index` lies, in elements from the start of the binding. */
export function offsetAt({ offset, strides }: View, index: Index): Dim {
  return dims.weightedSum(index, strides, offset);
}

/** How many elements of its binding are known to exist, given that a view has this shape. */
export function lengthOf(view: View, shape: readonly Dim[]): Dim {
  const last = shape.map((size) => dims.sub(size, 1));
  return dims.mul(dims.add(offsetAt(view, last), 1), dims.min(dims.product(shape), 1));
}

/** Where an element of a slice is in the whole tensor. */
export function positionInWhole({ offsets, steps, axes }: Window, index: Index): Dim[] {
  return offsets.map((offset, axis) => dims.add(offset, dims.mul(index[axes.indexOf(axis)] ?? 0, steps[axis])));
}

export function windowOfView(whole: View, { offsets, steps, axes }: Window): View {
  const strides = axes.map((axis) => dims.mul(whole.strides[axis], steps[axis]));
  return { ...whole, offset: offsetAt(whole, offsets), strides };
}

/** How much `offset` grows with each step of the symbol `counter`, unless that varies. */
export function strideAlong(offset: Dim, counter: Dim): Dim | undefined {
  if (typeof offset === 'number') return 0;
  const symbol = dims.asAtom(counter);
  let stride: Dim = 0;
  for (const { coefficient, factors } of offset.terms) {
    if (factors.length === 1 && factors[0].kind === 'symbol') {
      if (factors[0] === symbol) stride = dims.add(stride, coefficient);
      continue;
    }
    const others = factors.filter((atom) => atom !== symbol).map(dims.ofAtom);
    const isHidden = others.some((other) => dims.symbolsOf(other).some((atom) => atom === symbol));
    if (isHidden || others.length < factors.length - 1) return undefined;
    if (others.length < factors.length) stride = dims.add(stride, dims.product([coefficient, ...others]));
  }
  return stride;
}

/** How a scalar, or each element of a tensor, is held in memory. */
export function storageOf({ type, location }: Value): StorageType {
  const element = type.kind === 'tensor' ? type.element : type;
  const name = element.kind === 'integer' || element.kind === 'index' ? `i${element.width}` : element.text;
  if (isStorageType(name)) return name;
  throw new UnsupportedError(`values of type ${element.text} are not supported in a kernel`, location);
}
