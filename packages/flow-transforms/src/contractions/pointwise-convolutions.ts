// A convolution whose window is one element is a matrix product over the channels. Its rows stay the axes that they were,
// since a reshape into one would keep the bias and the activation out of its epilogue.
import { LoopNest, type Access } from '@weft/dialect-linalg';
import { shapedType } from '@weft/dialect-standard';
import { AffineMap, Builder, dims, loop, loopsIn, ShapeAnalysis, type Dim, type Pass } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { NestComposer } from '../tensors/nest-composer.ts';
import { buildReshape, buildSlice } from '../views.ts';
import { matchConvolution, type Convolution } from './convolution.ts';

export const pointwiseConvolutionsToMatmul: Pass = {
  name: 'iree-flow-convert-conv2d-1x1-to-matmul',
  summary: 'Rewrites convolutions with a 1×1 filter as matrix products.',
  aliases: ['iree-preprocessing-convert-1x1-filter-conv2d-to-matmul'],
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      const nest = LoopNest.of(op);
      const convolution = nest && matchConvolution(nest);
      if (convolution) convertIfPointwise(nest, convolution, shapes);
    }
  },
};

function convertIfPointwise(nest: LoopNest, { image, taps }: Convolution, shapes: ShapeAnalysis): void {
  const extents = nest.extents(shapes);
  if (taps.some((tap) => extents[tap] !== 1)) return;
  const kept = [...extents.keys()].filter((position) => !taps.includes(position));
  const loops = AffineMap.of(
    kept.length,
    extents.map((_, position) => (kept.includes(position) ? loop(kept.indexOf(position)) : 0)),
  );
  const sizes = kept.map((position) => extents[position]);
  const runs = nest.inputs[image].map.apply(loops.results).map(asRun);
  if (!runs.every((run) => run !== undefined)) return;

  const builder = Builder.before(nest.op);
  const sampled = ({ value }: Access): Access => ({
    value: buildSlice(builder, shapes, value, {
      offsets: runs.map(({ offset }) => offset),
      sizes: runs.map(({ position }) => sizes[position]),
      strides: runs.map(({ stride }) => stride),
    }),
    map: AffineMap.select(
      kept.length,
      runs.map(({ position }) => position),
    ),
  });
  const withoutTaps = ({ value, map }: Access): Access => {
    const isKept = (_: Dim, axis: number): boolean => !taps.includes(map.positions[axis]);
    const shape = shapes.shapeOf(value).filter(isKept);
    return {
      value: buildReshape(builder, shapes, value, { type: shapedType(shape, value.tensorType.element), shape }),
      map: AffineMap.of(kept.length, map.apply(loops.results).filter(isKept)),
    };
  };
  const iterators = kept.map((position) => nest.iterators[position]);
  const composer = new NestComposer(builder, shapes, iterators, sizes);
  const elements = [
    ...nest.inputs.map((input, at) => composer.read(at === image ? sampled(input) : withoutTaps(input))),
    ...nest.outputs.map(({ value, map }) => composer.write({ value, map: map.compose(loops) })),
  ];
  nest.op.replaceWith(composer.finish(composer.inline(nest, loops, (at) => elements[at])).results);
}

/** An index of the form `offset + stride * loop`, with a positive stride. */
function asRun(index: Dim): { position: number; offset: number; stride: number } | undefined {
  if (typeof index === 'number') return undefined;
  const [[position], offset, stride] = [loopsIn(index), index.constant, index.terms[0].coefficient];
  return stride > 0 && index === dims.add(offset, dims.mul(stride, loop(position)))
    ? { position, offset, stride }
    : undefined;
}
