// What CPU and GPU schedules share: the analysis of a dispatch, and an evaluator for its tensors.

export { collapse, type Collapsed } from './dispatch/collapse.ts';
export { Dispatch, type Output } from './dispatch/dispatch.ts';
export { movesForward, paddingOf, type Padding } from './dispatch/padding.ts';
export { canBeReadBack, planRowPasses, type RowPass } from './dispatch/row-passes.ts';
export { sharedExtents } from './dispatch/shared-loops.ts';
export { costOf, MEMORY_COST, probesFor, Survey, type Touch } from './dispatch/survey.ts';
export { lengthOf, offsetAt, rowMajor, storageOf, strideAlong, type Index, type View } from './dispatch/views.ts';
export { Body } from './evaluation/body.ts';
export { Evaluation } from './evaluation/evaluation.ts';
export { areInside, asOneTerm } from './evaluation/extract.ts';
export { inputOf } from './evaluation/idioms.ts';
export { KernelWriter, WORD } from './evaluation/kernel-writer.ts';
export { foldLoops, isAssociative, monoidsOf, SUM_BLOCK, sumsOf } from './evaluation/reduction.ts';
export { constantElement } from './evaluation/scalar-ops.ts';
export { pointwiseLoops, type PointwiseLoops } from './dispatch/pointwise-loops.ts';
export { isZero, sumTypeOf } from './dispatch/sums.ts';
export { unflatten } from './evaluation/unflatten.ts';
export { prefersColumns } from './dispatch/reduction-direction.ts';
