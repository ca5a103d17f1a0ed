// Pads a matrix product's rows, columns and depth with zeros, and slices the true result out of the larger one.
import { linalg, LoopNest, matchContraction, type Access, type Contraction } from '@weft/dialect-linalg';
import { shapedType } from '@weft/dialect-standard';
import {
  AffineMap,
  Builder,
  defineOption,
  dims,
  isScalar,
  scalarAttribute,
  ShapeAnalysis,
  UsageError,
} from '@weft/ir-core';
import type { Pass, ScalarType } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { NestComposer } from '../tensors/nest-composer.ts';
import { buildFill, buildPad, buildReshape, buildSlice, shapedOf } from '../views.ts';

const paddingSize = defineOption({
  name: 'iree-flow-linalg-ops-padding-size',
  nameInPass: 'pad-size',
  kind: 'integer',
  default: 4,
  help: 'The multiple to which --iree-flow-enable-padding-linalg-ops pads.',
});

/** A square matrix of this size already takes a gigabyte. */
const MAX_MULTIPLE = 2 ** 14;

export const padMatmuls: Pass = {
  name: 'iree-flow-pad-linalg-ops',
  summary: 'Pads the sizes of matrix products to a multiple.',
  aliases: ['iree-preprocessing-pad-linalg-ops'],
  options: [paddingSize],
  run(module, { options }) {
    const multiple = options.get(paddingSize);
    if (multiple < 1 || multiple > MAX_MULTIPLE)
      throw new UsageError(`--${paddingSize.name} takes an integer from 1 to ${MAX_MULTIPLE}, not ${multiple}`);
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      const nest = LoopNest.of(op);
      const contraction = nest && matchContraction(nest);
      if (contraction && nest.accesses.every(canBePadded)) pad(nest, contraction, multiple, shapes);
    }
  },
};

/** It must be a matrix, and not windows of one, and its type must have a zero. */
function canBePadded({ value: { tensorType }, map }: Access): boolean {
  return map.isProjectedPermutation && isScalar(tensorType.element) && tensorType.element.text !== 'f8E8M0FNU';
}

function pad(nest: LoopNest, { m, n, k }: Contraction, multiple: number, shapes: ShapeAnalysis): void {
  // Where several loops count the rows, say, padding the innermost makes their product a multiple too.
  // A sum along only one operand is left, since its zeros would meet the other's infinities.
  const shared = k.filter((position) => nest.inputs.every(({ map }) => map.usedLoops.has(position)));
  const innermost = [m, n, shared].map((loops) => loops.at(-1));
  const extents = nest.extents(shapes);
  const padded = extents.map((extent, position) =>
    innermost.includes(position) ? dims.mul(dims.ceilDiv(extent, multiple), multiple) : extent,
  );
  if (padded.every((extent, position) => extent === extents[position])) return;

  const builder = Builder.before(nest.op);
  const grown = ({ value, map }: Access): Access => {
    const { element } = value.tensorType;
    const [before, shape] = [map.apply(extents), map.apply(padded)];
    const filler = value === nest.outputs[0].value ? linalg.fill.match(value)?.value : undefined;
    if (filler && nest.inputs.every((input) => input.value !== value))
      return { value: buildFill(builder, filler, { type: shapedType(shape, element), shape }), map };
    const source = buildReshape(builder, shapes, value, { type: shapedType(before, element), shape: before });
    const high = shape.map((size, axis) => dims.sub(size, before[axis]));
    const zero = scalarAttribute(element as ScalarType, 0);
    return { value: buildPad(builder, shapes, source, { low: high.map(() => 0), high, filler: zero }), map };
  };
  const composer = new NestComposer(builder, shapes, nest.iterators, padded);
  const elements = [...nest.inputs.map((input) => composer.read(grown(input))), composer.write(grown(nest.outputs[0]))];
  const product = composer.finish(
    composer.inline(nest, AffineMap.identity(nest.loopCount), (at) => elements[at]),
  ).result;
  const sizes = nest.outputs[0].map.apply(extents);
  const result = buildSlice(builder, shapes, product, {
    offsets: sizes.map(() => 0),
    sizes,
    strides: sizes.map(() => 1),
  });
  nest.op.replaceWith([buildReshape(builder, shapes, result, shapedOf(shapes, nest.op.result))]);
}
