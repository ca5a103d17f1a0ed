// Tensors that need no memory of their own: shorthands to build and to recognise them.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest } from '@weft/dialect-linalg';
import {
  arith,
  denseValueOf,
  DimEmitter,
  mixedDims,
  shapedType,
  sliceFields,
  sliceOf,
  splitMixed,
  tensor,
} from '@weft/dialect-standard';
import { dims, DYNAMIC, index } from '@weft/ir-core';
import type {
  AffineMap,
  Builder,
  Dim,
  Operation,
  ScalarAttribute,
  ShapeAnalysis,
  TensorType,
  Value,
} from '@weft/ir-core';

/** A tensor type with its sizes. A `?` may have a known size, so neither follows from the other. */
export interface Shaped {
  readonly type: TensorType;
  readonly shape: readonly Dim[];
}

export function shapedOf(shapes: ShapeAnalysis, value: Value): Shaped {
  return { type: value.tensorType, shape: shapes.shapeOf(value) };
}

/** The elements of `value`, in a tensor of another shape. */
export function withShape({ tensorType }: Value, shape: readonly Dim[]): Shaped {
  return { type: shapedType(shape, tensorType.element), shape };
}

/** A value for each `?` in the type. */
export function dynamicSizes(emitter: DimEmitter, { type, shape }: Shaped): Value[] {
  return shape.filter((_, axis) => type.shape[axis] === DYNAMIC).map((size) => emitter.index(size));
}

export function buildReshape(builder: Builder, shapes: ShapeAnalysis, source: Value, like: Shaped): Value {
  if (like.type === source.type && shapes.shapeOf(source).every((size, axis) => size === like.shape[axis]))
    return source;
  const emitter = new DimEmitter(builder);
  const [sourceSizes, resultSizes] = [shapedOf(shapes, source), like].map((each) => dynamicSizes(emitter, each));
  return flowTensor.reshape.build(builder, { source, sourceSizes, resultSizes }, { resultTypes: [like.type] }).result;
}

export function buildEmpty(builder: Builder, like: Shaped): Value {
  const sizes = dynamicSizes(new DimEmitter(builder), like);
  return tensor.empty.build(builder, { sizes }, { resultTypes: [like.type] }).result;
}

export function buildFill(builder: Builder, value: Value, like: Shaped): Value {
  return linalg.fill.build(builder, { value, output: buildEmpty(builder, like) }).result;
}

export type Window = Readonly<Record<'offsets' | 'sizes' | 'strides', readonly Dim[]>>;

/** That of an `extract_slice` or an `insert_slice`. */
export function windowOf(shapes: ShapeAnalysis, op: Operation): Window {
  const slice = sliceOf(tensor.insertSlice.match(op) ?? tensor.extractSlice.read(op));
  const [offsets, sizes, strides] = [slice.offsets, slice.sizes, slice.strides].map((list) => mixedDims(list, shapes));
  return { offsets, sizes, strides };
}

/** `shape` may leave out axes of size 1. */
export function buildSlice(
  builder: Builder,
  shapes: ShapeAnalysis,
  source: Value,
  window: Window,
  shape = window.sizes,
): Value {
  const whole = shapes.shapeOf(source);
  const isWhole = whole.every((size, axis) => window.sizes[axis] === size && window.strides[axis] === 1);
  if (isWhole && shape.length === whole.length) return source;
  const emitter = new DimEmitter(builder);
  const [offsets, sizes, strides] = [window.offsets, window.sizes, window.strides].map((list) => emitter.mixed(list));
  const resultTypes = [shapedType(shape, source.tensorType.element)];
  return tensor.extractSlice.build(builder, { source, ...sliceFields({ offsets, sizes, strides }) }, { resultTypes })
    .result;
}

export function buildInsertion(
  builder: Builder,
  shapes: ShapeAnalysis,
  part: Value,
  destination: Value,
  offsets: readonly Dim[],
): Value {
  const emitter = new DimEmitter(builder);
  const shape = shapes.shapeOf(part);
  // The source's type must be static exactly where the slice's sizes are.
  const source = buildReshape(builder, shapes, part, withShape(part, shape));
  const slice = { offsets: emitter.mixed(offsets), sizes: emitter.mixed(shape), strides: shape.map(() => 1) };
  return tensor.insertSlice.build(builder, { source, destination, ...sliceFields(slice) }).result;
}

export interface Padding {
  readonly low: readonly Dim[];
  readonly high: readonly Dim[];
  readonly filler: ScalarAttribute;
}

export function buildPad(builder: Builder, shapes: ShapeAnalysis, source: Value, padding: Padding): Value {
  if ([...padding.low, ...padding.high].every((amount) => amount === 0)) return source;
  const emitter = new DimEmitter(builder);
  const [low, high] = [padding.low, padding.high].map((amounts) => splitMixed(emitter.mixed(amounts)));
  const shape = shapes.shapeOf(source).map((size, axis) => dims.sum([padding.low[axis], size, padding.high[axis]]));
  const region = builder.region(
    shape.map(() => index),
    (body) => tensor.yieldOp.build(body, { operands: arith.constant.build(body, { value: padding.filler }).results }),
  );
  const fields = { source, low: low.values, high: high.values, static_low: low.constants, static_high: high.constants };
  const resultTypes = [shapedType(shape, source.tensorType.element)];
  return tensor.pad.build(builder, fields, { resultTypes, regions: [region] }).result;
}

/** The constant that every element of `value` is, if there is one. */
export function splatOf(value: Value): ScalarAttribute | undefined {
  const elements = denseValueOf(value);
  if (elements) return elements.isSplat ? elements.attributeAt(0) : undefined;
  const filler = arith.constant.match(linalg.fill.match(value)?.value)?.value;
  return filler?.kind === 'dense' ? undefined : filler;
}

/** Whether it computes one new tensor, an element at a time. */
export function isElementwise(nest: LoopNest): boolean {
  return nest.isParallel && nest.outputs.length === 1 && !nest.reads(nest.inputs.length);
}

/** The broadcast or transpose that makes `value`. */
export function copyOf({ definingOp: op }: Value): LoopNest | undefined {
  const nest = LoopNest.of(op);
  return nest?.isCopy ? nest : undefined;
}

/** A broadcast or transpose, which reads `source` through `map`. */
export function buildCopy(builder: Builder, source: Value, map: AffineMap, like: Shaped): Value {
  if (map.isIdentity) return source;
  return LoopNest.buildParallel(builder, [{ value: source, map }], buildEmpty(builder, like), (_, [each]) => each);
}
