// Drops loops and axes of size 1. Frontends add and remove them freely (`keepdims`, a batch of one), and each such
// reshape would otherwise keep its neighbours from fusing. Here they move to the edges of each op, and cancel.
import { LoopNest, matchContraction, type Access } from '@weft/dialect-linalg';
import { sliceFields, sliceOf, tensor, type MixedList, type Slice } from '@weft/dialect-standard';
import {
  AffineMap,
  Builder,
  loop,
  ShapeAnalysis,
  tensorType,
  type Operation,
  type Pass,
  type Value,
} from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildReshape, shapedOf, type Shaped } from '../views.ts';
import { NestComposer } from './nest-composer.ts';
import { reshapeWithinPad } from './window-pads.ts';

export const foldUnitDims: Pass = {
  name: 'linalg-fold-unit-extent-dims',
  summary: 'Drops loops and axes of size 1 from slices and from generics other than contractions and convolutions.',
  aliases: ['iree-flow-fold-unit-extent-dims', 'iree-dispatch-creation-fold-unit-extent-dims'],
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      if (!hasUnitDims(op)) continue;
      const nest = LoopNest.of(op);
      if (!nest || !matchContraction(nest)) dropUnitDims(op, shapes);
    }
  },
};

export function hasUnitDims({ operands, results }: Operation): boolean {
  return operands.some(hasUnitAxis) || results.some(hasUnitAxis);
}

const hasUnitAxis = ({ type }: Value): boolean => type.kind === 'tensor' && type.shape.includes(1);

/** Replaces a generic or a slice by one without unit dims, between reshapes. */
export function dropUnitDims(op: Operation, shapes: ShapeAnalysis): void {
  const builder = Builder.before(op);
  const squeeze = (value: Value): Value => reshapeWithinPad(builder, shapes, value, squeezed(shapedOf(shapes, value)));
  const nest = LoopNest.of(op);
  const folded = nest ? foldNest(nest, builder, shapes, squeeze) : foldSlice(op, builder, shapes, squeeze);
  if (!folded) return;
  op.replaceWith(
    folded.results.map((result, at) => buildReshape(builder, shapes, result, shapedOf(shapes, op.results[at]))),
  );
}

type Squeeze = (value: Value) => Value;

/** The items of `list` that belong to axes of `shape` other than those of size 1. */
function withoutUnits<T>(list: readonly T[], shape: readonly number[]): T[] {
  return list.filter((_, axis) => shape[axis] !== 1);
}

function squeezed({ type, shape }: Shaped): Shaped {
  return {
    type: tensorType(withoutUnits(type.shape, type.shape), type.element),
    shape: withoutUnits(shape, type.shape),
  };
}

function foldNest(nest: LoopNest, builder: Builder, shapes: ShapeAnalysis, squeeze: Squeeze): Operation {
  const extents = nest.extents(shapes);
  const kept = extents.flatMap((extent, position) => (extent === 1 ? [] : [position]));
  const loops = AffineMap.of(
    kept.length,
    extents.map((extent, position) => (extent === 1 ? 0 : loop(kept.indexOf(position)))),
  );
  const squeezeAccess = ({ value, map }: Access): Access => {
    // An axis may be dynamic in this operand, and still be indexed by a loop that another shows to be a unit.
    const { shape, element } = value.tensorType;
    const known = shape.map((size, axis) => (extents[map.positions[axis]] === 1 ? 1 : size));
    const refined = {
      type: tensorType(known, element),
      shape: shapes.shapeOf(value).map((size, axis) => (known[axis] === 1 ? 1 : size)),
    };
    return {
      value: squeeze(reshapeWithinPad(builder, shapes, value, refined)),
      map: AffineMap.of(kept.length, withoutUnits(map.apply(loops.results), known)),
    };
  };
  const composer = new NestComposer(
    builder,
    shapes,
    kept.map((position) => nest.iterators[position]),
    kept.map((position) => extents[position]),
  );
  const outputs = nest.outputs.map((output) => composer.write(squeezeAccess(output)));
  const elementOf = (position: number): Value =>
    outputs[position - nest.inputs.length] ?? composer.read(squeezeAccess(nest.inputs[position]));
  return composer.finish(composer.inline(nest, loops, elementOf));
}

function foldSlice(op: Operation, builder: Builder, shapes: ShapeAnalysis, squeeze: Squeeze): Operation | undefined {
  const extracted = tensor.extractSlice.match(op);
  const inserted = tensor.insertSlice.match(op);
  const fields = extracted ?? inserted;
  if (!fields) return undefined;
  const { shape } = (inserted?.destination ?? fields.source).tensorType;
  // An axis of size 1 may still be sliced to size 0.
  if (shape.some((size, axis) => size === 1 && fields.static_sizes[axis] !== 1)) return undefined;
  const whole = sliceOf(fields);
  const fold = (list: MixedList): MixedList => withoutUnits(list, shape);
  const slice: Slice = { offsets: fold(whole.offsets), sizes: fold(whole.sizes), strides: fold(whole.strides) };
  const folded = { source: squeeze(fields.source), ...sliceFields(slice) };
  if (inserted) return tensor.insertSlice.build(builder, { ...folded, destination: squeeze(inserted.destination) });
  return tensor.extractSlice.build(builder, folded, { resultTypes: [squeezed(shapedOf(shapes, op.result)).type] });
}
