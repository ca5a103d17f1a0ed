// Copies each window of a convolution's image into a row of a matrix, which leaves a matrix product with the filter.
import { LoopNest, type Access } from '@weft/dialect-linalg';
import { DimEmitter, shapedType } from '@weft/dialect-standard';
import { AffineMap, Builder, dims, loop, ShapeAnalysis, type Pass, type Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { NestComposer } from '../tensors/nest-composer.ts';
import { buildReshape } from '../views.ts';
import { matchConvolution, type Convolution } from './convolution.ts';

export const img2col: Pass = {
  name: 'iree-flow-convert-conv2d-to-img2col',
  summary: 'Rewrites convolutions as a copy of their windows and a matrix product.',
  aliases: ['iree-preprocessing-convert-conv2d-to-img2col', 'iree-global-opt-convert-conv-to-im2col'],
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      const nest = LoopNest.of(op);
      const convolution = nest && matchConvolution(nest);
      if (convolution) op.replaceWith(asMatmul(nest, convolution, shapes));
    }
  },
};

function asMatmul(nest: LoopNest, { image, rhs, k }: Convolution, shapes: ShapeAnalysis): readonly Value[] {
  const builder = Builder.before(nest.op);
  const extents = nest.extents(shapes);
  const parallel = nest.outputs[0].map.positions;
  // In the filter's order, the summed loops merge into one without moving the weights.
  const filterLoops = nest.inputs[1 - image].map.positions;
  const summed = k.toSorted((a, b) => filterLoops.indexOf(a) - filterLoops.indexOf(b));
  const depth = dims.product(summed.map((position) => extents[position]));
  const renumbered = (position: number): number => parallel.indexOf(position);

  /** The operand with one axis for all the summed loops: after its other axes, or before the last of them. */
  const asMatrix = (input: Access, at: number): Access => {
    const own = parallel.filter((position) => input.map.usedLoops.has(position));
    const split = at === rhs ? Math.max(own.length - 1, 0) : own.length;
    const copy = inOrder(builder, nest, input, own.toSpliced(split, 0, ...summed), shapes);
    const shape = own.map((position) => extents[position]).toSpliced(split, 0, depth);
    return {
      value: buildReshape(builder, shapes, copy, { type: shapedType(shape, copy.tensorType.element), shape }),
      map: AffineMap.select(parallel.length + 1, own.map(renumbered).toSpliced(split, 0, parallel.length)),
    };
  };
  const composer = new NestComposer(
    builder,
    shapes,
    [...parallel.map(() => 'parallel' as const), 'reduction'],
    [...parallel.map((position) => extents[position]), depth],
  );
  const elements = [
    ...nest.inputs.map((input, at) => composer.read(asMatrix(input, at))),
    composer.write({ value: nest.outputs[0].value, map: AffineMap.identity(parallel.length + 1, parallel.length) }),
  ];
  // A sum of products asks for no loop's position, so the map to the old loops is not used.
  return composer.finish(composer.inline(nest, AffineMap.identity(nest.loopCount), (at) => elements[at])).results;
}

/** What `nest` reads of an input, as a tensor with an axis for each of the loops in `order`. */
function inOrder(
  builder: Builder,
  nest: LoopNest,
  { value, map }: Access,
  order: readonly number[],
  shapes: ShapeAnalysis,
): Value {
  const extents = nest.extents(shapes);
  const indices = map.apply(
    extents.map((_, position) => (order.includes(position) ? loop(order.indexOf(position)) : 0)),
  );
  const source = { value, map: AffineMap.of(order.length, indices) };
  if (source.map.isIdentity) return value;
  const shape = order.map((position) => extents[position]);
  const output = new DimEmitter(builder).empty(shape, value.tensorType.element);
  return LoopNest.buildParallel(builder, [source], output, (_, [element]) => element);
}
