// A kernel can't write its result in place through a reshape. Here the destination is reshaped instead, which is free.
import { flowTensor } from '@weft/dialect-flow';
import { linalg } from '@weft/dialect-linalg';
import { DimEmitter, shapedType, sliceFields, tensor } from '@weft/dialect-standard';
import { Builder, ShapeAnalysis, type Pass } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildReshape, shapedOf, windowOf, withShape } from '../views.ts';
import { reshapeWindow } from './reshape-runs.ts';

export const reshapeInsertions: Pass = {
  name: 'weft-reshape-insertions',
  summary: 'Moves a reshape from a computed tensor to the one into which it is inserted.',
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      const insertion = tensor.insertSlice.match(op);
      const source = insertion?.source.hasOneUse ? flowTensor.reshape.match(insertion.source)?.source : undefined;
      if (!insertion || !source?.hasOneUse || !linalg.generic.is(source.definingOp)) continue;
      const shape = shapes.shapeOf(source);
      const reshaped = reshapeWindow(shapes.shapeOf(insertion.destination), windowOf(shapes, op), shape);
      if (!reshaped || source.type !== shapedType(shape, source.tensorType.element)) continue;

      const builder = Builder.before(op);
      const emitter = new DimEmitter(builder);
      const { whole, window } = reshaped;
      const destination = buildReshape(builder, shapes, insertion.destination, withShape(source, whole));
      const [offsets, sizes, strides] = [window.offsets, window.sizes, window.strides].map((list) =>
        emitter.mixed(list),
      );
      const { result } = tensor.insertSlice.build(builder, {
        source,
        destination,
        ...sliceFields({ offsets, sizes, strides }),
      });
      op.replaceWith([buildReshape(builder, shapes, result, shapedOf(shapes, op.result))]);
    }
  },
};
