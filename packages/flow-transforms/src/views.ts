// Tensors that need no memory of their own: shorthands to build and to recognise them.
import { flowTensor } from '@weft/dialect-flow';
import { linalg } from '@weft/dialect-linalg';
import { arith, denseValueOf, DimEmitter, tensor } from '@weft/dialect-standard';
import { DYNAMIC } from '@weft/ir-core';
import type { Builder, Dim, ScalarAttribute, ShapeAnalysis, TensorType, Value } from '@weft/ir-core';

/** A tensor type with its sizes. A `?` may have a known size, so neither follows from the other. */
export interface Shaped {
  readonly type: TensorType;
  readonly shape: readonly Dim[];
}

export function shapedOf(shapes: ShapeAnalysis, value: Value): Shaped {
  return { type: value.tensorType, shape: shapes.shapeOf(value) };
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

/** The constant that every element of `value` is, if there is one. */
export function splatOf(value: Value): ScalarAttribute | undefined {
  const elements = denseValueOf(value);
  if (elements) return elements.isSplat ? elements.attributeAt(0) : undefined;
  const filler = arith.constant.match(linalg.fill.match(value)?.value)?.value;
  return filler?.kind === 'dense' ? undefined : filler;
}
