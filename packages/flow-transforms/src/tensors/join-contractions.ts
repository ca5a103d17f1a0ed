// Unit dims are folded everywhere but in contractions, which can leave a reshape between one and what it would fuse with.
// There the contraction takes its neighbours' axes after all. So does one that is a matrix product only in name.
import { flowTensor } from '@weft/dialect-flow';
import { LoopNest, matchContraction } from '@weft/dialect-linalg';
import { tensor } from '@weft/dialect-standard';
import { ShapeAnalysis, type Pass, type Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { dropUnitDims, hasUnitDims } from './fold-unit-dims.ts';

export const joinContractions: Pass = {
  name: 'weft-fold-reshapes-into-contractions',
  summary: 'Drops the axes of size 1 that keep a contraction from its epilogue or from the views that it reads.',
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const op of hostOps(module)) {
      const nest = hasUnitDims(op) ? LoopNest.of(op) : undefined;
      if (!nest || !matchContraction(nest)) continue;
      const extents = nest.extents(shapes);
      // Tiles run along the last parallel loop, and sum along the others.
      const isDegenerate =
        extents[nest.outputs[0].map.positions.at(-1) ?? -1] === 1 ||
        extents.every((extent, position) => extent === 1 || nest.iterators[position] === 'parallel');
      if (isDegenerate || hasEpilogue(op.result) || op.operands.some(isComputedOnRead)) dropUnitDims(op, shapes);
    }
  },
};

function hasEpilogue({ uses }: Value): boolean {
  return uses.some(({ user }) =>
    flowTensor.reshape.is(user) ? hasEpilogue(user.result) : LoopNest.of(user)?.isParallel,
  );
}

/** Whether a kernel might read it without its being stored. */
function isComputedOnRead({ definingOp: op }: Value): boolean {
  if (op && flowTensor.reshape.is(op)) return isComputedOnRead(op.operands[0]);
  return tensor.extractSlice.is(op) || (LoopNest.of(op)?.isParallel ?? false);
}
