// The template for attention. With many queries and a softmax that can run along the keys, it is one kernel. Otherwise, as in
// decoding, its three steps are kernels of their own, so that the whole GPU shares a head's keys.
import { matchAttention, type AttentionNests, type AttentionProduct } from '@weft/dialect-linalg';
import { dims, type Dim, type Value } from '@weft/ir-core';
import { byteWidth, computeType } from '@weft/kernel-ir';
import { isZero, rowMajor, sharedExtents, storageOf, sumTypeOf, type Dispatch, type Output } from '@weft/schedule-core';
import type { GpuCapabilities } from '../capabilities.ts';
import type { Plan, Template } from '../plan.ts';
import { FEW_ROWS, planContraction } from '../products/contraction.ts';
import { Product } from '../products/product.ts';
import { range, reaches } from '../sizes.ts';
import { runningAttention } from './running-attention.ts';
import { matchRunningSoftmax } from './softmax.ts';

/** One kernel gives a query only two threads. It is not used if the GPU has this many for each, and there are this many keys. */
const IDLE = { threadsPerQuery: 32, keys: 512 };

/** `planPart` takes any dispatch. */
export const attention =
  (planPart: Template): Template =>
  (dispatch, plan) => {
    const match = matchAttention(dispatch.nests);
    if (!match) return false;
    const softmax = suitsOneKernel(dispatch, match) ? matchRunningSoftmax(dispatch, match) : undefined;
    const isFew = hasFewQueries(dispatch, match, plan.gpu);
    if (!softmax) return inSteps(dispatch, match, plan, planPart, isFew === 1);
    const products = [match.scores, match.output].map((product) => productOf(dispatch, match, product, plan));
    return plan.either(
      isFew,
      () => inSteps(dispatch, match, plan, planPart, true),
      () => runningAttention(dispatch, match, softmax, products, plan),
    );
  };

/** As 0 or 1: whether a head has too few to fill a tile, or all heads so few that a GPU would idle while they run along the keys. */
function hasFewQueries(dispatch: Dispatch, { scores, queries }: AttentionNests, gpu: GpuCapabilities): Dim {
  const shape = dispatch.shapeOf(scores.nest.op.result);
  const [inHead, inAll] = [queries.map((loop) => shape[loop]), shape.slice(0, -1)].map(dims.product);
  const wouldIdle = dims.min(
    dims.less(inAll, gpu.busyThreads / IDLE.threadsPerQuery),
    reaches(shape[shape.length - 1], IDLE.keys),
  );
  return dims.max(dims.less(inHead, FEW_ROWS + 1), wouldIdle);
}

function suitsOneKernel(dispatch: Dispatch, { scores, output, epilogue }: AttentionNests): boolean {
  const last = dispatch.part([output.nest, ...epilogue], [], dispatch.outputs);
  return (
    isZero(scores.nest.outputs[0].value) &&
    [scores, output].every(({ nest }) => sumTypeOf(nest) === 'f32') &&
    dispatch.outputs.every(({ view }) => view.strides.length === output.nest.parallelCount) &&
    sharedExtents(last) !== undefined
  );
}

function productOf(
  dispatch: Dispatch,
  { batch, queries: m }: AttentionNests,
  { nest, lhs }: AttentionProduct,
  plan: Plan,
): Product {
  const all = range(nest.loopCount);
  const [n, k] = [all.slice(batch.length + m.length, nest.parallelCount), all.slice(nest.parallelCount)];
  // Only the second product has an epilogue.
  const part = nest === dispatch.nests[0] ? dispatch.part([nest], [], []) : dispatch;
  return new Product(part, nest, { lhs, batch, m, n, k }, 'f32', plan.gpu.panelWidth);
}

function inSteps(dispatch: Dispatch, match: AttentionNests, plan: Plan, planPart: Template, hasFewRows: boolean): true {
  const { scores, softmax, output, epilogue } = match;
  const kept = (value: Value): Output[] => {
    const [storage, shape] = [computeType(storageOf(value)), dispatch.shapeOf(value)];
    return [{ value, view: rowMajor(plan.workspace(dims.product([byteWidth(storage), ...shape])), storage, shape) }];
  };
  const [raw, weights] = [kept(scores.nest.op.result), kept(output.nest.inputs[output.lhs].value)];
  const parts = [
    dispatch.part([scores.nest], [], raw),
    dispatch.part(softmax, raw, weights),
    dispatch.part([output.nest, ...epilogue], weights, dispatch.outputs),
  ];
  for (const part of parts) if (!planContraction(part, plan, hasFewRows)) planPart(part, plan);
  return true;
}
