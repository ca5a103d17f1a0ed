// Turns the tensor ops that need no kernel into flow ops, which the host carries out.
import { flow, flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest } from '@weft/dialect-linalg';
import { DimEmitter, isControlFlow, mixedDims, sliceFields, sliceOf, tensor } from '@weft/dialect-standard';
import { ancestorIn, Builder, dims, removeDeadCode, ShapeAnalysis } from '@weft/ir-core';
import type { Operation, Pass } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { buildEmpty, dynamicSizes, shapedOf, windowOf } from '../views.ts';
import { sinkScalars } from './kernel-scalars.ts';

export const convertToFlowBefore: Pass = {
  name: 'iree-flow-convert-to-flow-before-dispatch-formation',
  summary: 'Makes contiguous slices views, and moves the scalars that kernels need into their bodies.',
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      if (tensor.extractSlice.is(op)) viewIfContiguous(mergedWithSource(op, shapes), shapes);
      else if (linalg.fill.is(op)) generaliseFill(op, shapes);
      else if (!isControlFlow(op) && !flow.region.is(op)) sinkScalars(op);
    }
    removeDeadCode(module);
  },
};

export const convertToFlowAfter: Pass = {
  name: 'iree-flow-convert-to-flow-after-dispatch-formation',
  summary: 'Makes the empty tensors and element reads that are left allocations and read-backs.',
  aliases: ['iree-dispatch-creation-convert-tensor-to-flow'],
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      const extracted = tensor.extract.match(op);
      if (extracted) {
        const builder = Builder.before(op);
        const sourceSizes = dynamicSizes(new DimEmitter(builder), shapedOf(shapes, extracted.source));
        op.replaceWith(flowTensor.load.build(builder, { ...extracted, sourceSizes }).results);
      } else if (tensor.empty.is(op) && op.block) {
        // Each user gets a buffer of its own, just in time, to update in place.
        for (const use of op.result.uses) {
          const builder = Builder.before(ancestorIn(op.block, use.user) ?? op);
          use.set(
            flowTensor.empty.build(builder, { resultSizes: op.operands }, { resultTypes: [op.result.type] }).result,
          );
        }
        op.erase();
      }
    }
  },
};

/** A strided slice is copied into each kernel that reads it, so a chain of them becomes one. Gives the op that is left. */
function mergedWithSource(op: Operation, shapes: ShapeAnalysis): Operation {
  const fields = tensor.extractSlice.read(op);
  const first = tensor.extractSlice.match(fields.source);
  if (first?.static_sizes.length !== fields.static_sizes.length) return op;
  const [inner, outer] = [first, fields].map(sliceOf);
  const [starts, steps, ownStarts, ownSteps] = [inner.offsets, inner.strides, outer.offsets, outer.strides].map(
    (list) => mixedDims(list, shapes),
  );
  const offsets = starts.map((start, axis) => dims.add(start, dims.mul(ownStarts[axis], steps[axis])));
  const strides = steps.map((step, axis) => (outer.sizes[axis] === 1 ? 1 : dims.mul(step, ownSteps[axis])));
  if (strides.some((stride) => typeof stride === 'number' && stride > dims.MAX_SIZE)) return op;

  const builder = Builder.before(op);
  const emitter = new DimEmitter(builder);
  const slice = sliceFields({ offsets: emitter.mixed(offsets), sizes: outer.sizes, strides: emitter.mixed(strides) });
  const merged = tensor.extractSlice.build(
    builder,
    { source: first.source, ...slice },
    { resultTypes: [op.result.type] },
  );
  op.replaceWith(merged.results);
  return merged;
}

/** A slice is contiguous if it takes one position of some axes, a run of the next, and all of the rest. */
function viewIfContiguous(op: Operation, shapes: ShapeAnalysis): void {
  const fields = tensor.extractSlice.read(op);
  const { source } = fields;
  // A view of a slice or pad that is not itself in memory would force it there.
  if (tensor.extractSlice.is(source.definingOp) || tensor.pad.is(source.definingOp)) return;
  const { offsets, sizes, strides } = windowOf(shapes, op);
  const whole = shapes.shapeOf(source);
  const run = sizes.findIndex((size) => size !== 1);
  const isContiguous = sizes.every(
    (size, axis) =>
      run < 0 || axis < run || ((strides[axis] === 1 || size === 1) && (axis === run || size === whole[axis])),
  );
  if (!isContiguous) return;

  const builder = Builder.before(op);
  const emitter = new DimEmitter(builder);
  const [start, lengths] = [offsets, sizes].map((list) => list.map((dim) => emitter.index(dim)));
  const sourceSizes = dynamicSizes(emitter, shapedOf(shapes, source));
  const view = { source, sourceSizes, start, lengths, resultSizes: fields.sizes };
  op.replaceWith(flowTensor.slice.build(builder, view, { resultTypes: [op.result.type] }).results);
}

/** Only a constant fill is a view. Any other computes its value in a body. */
function generaliseFill(op: Operation, shapes: ShapeAnalysis): void {
  const { value, output } = linalg.fill.read(op);
  const builder = Builder.before(op);
  if (!tensor.empty.is(output.definingOp)) op.uses[1].set(buildEmpty(builder, shapedOf(shapes, output)));
  if (value.definingOp?.has('constant')) return;
  const result = LoopNest.buildParallel(builder, [], op.operands[1], () => value);
  op.replaceWith([result]);
  sinkScalars(result.definingOp as Operation);
}
