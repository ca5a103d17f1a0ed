// Moves arithmetic on tensors of one element to the host, and lets loops and branches carry it as scalars.
// Work stays in its kernels where the host would have to wait for one on each turn of a loop.
import { linalg } from '@weft/dialect-linalg';
import { scf } from '@weft/dialect-standard';
import { isDead, removeDeadCode, type Block, type Operation, type Pass, type Use, type Value } from '@weft/ir-core';
import { hostBlocks, hostOps } from '../host-blocks.ts';
import { buildFill } from '../views.ts';
import { edgesOf, type Edge } from './edges.ts';
import { builderAfter, HostScalars, isScalarTensor, isScalarWork, sourcesOf } from './host-scalars.ts';

export const detensorize: Pass = {
  name: 'linalg-detensorize',
  summary: 'Moves scalar work on tensors of rank 0 to the host.',
  run(module) {
    const edges = hostOps(module)
      .flatMap(edgesOf)
      .filter(({ receivers }) => isScalarTensor(receivers[0]));
    const staying = findStaying(module, edges);
    const moving = edges.filter((edge) => !staying.has(edge));
    const scalars = new HostScalars();
    for (const { receivers } of moving) receivers.forEach(receiveAsScalar);
    for (const use of moving.flatMap(({ senders }) => senders)) use.set(scalars.elementOf(use.value));

    const work = hostOps(module).filter((op) => isScalarWork(op) && !op.has('constant') && !staying.has(op));
    for (const { results } of work) for (const result of results) scalars.elementOf(result);
    // Last first, so that only the users that stay are left to be given a scalar.
    for (const op of work.reverse()) {
      if (!isDead(op) && needsKernel(op.result)) for (const result of op.results) scalars.replace(result);
      if (isDead(op)) op.erase();
    }
    removeDeadCode(module);
  },
};

/** A view of a tensor that is in memory anyway is best left alone. */
function needsKernel(value: Value): boolean {
  return linalg.generic.is(value.definingOp) || linalg.fill.is(value.definingOp) || sourcesOf(value).some(needsKernel);
}

/** Retypes a block argument or result. Its users get a tensor filled with it. */
function receiveAsScalar(receiver: Value): void {
  const [type, uses] = [receiver.tensorType, receiver.uses];
  receiver.type = type.element;
  const filled = buildFill(builderAfter(receiver), receiver, { type, shape: type.shape });
  for (const use of uses) use.set(filled);
}

/** The ops and edges that depend on what a kernel computes inside a loop. */
function findStaying(module: Operation, edges: readonly Edge[]): Set<Operation | Edge> {
  const departures = new Map<Use, Edge>(edges.flatMap((edge) => edge.senders.map((use) => [use, edge] as const)));
  const receivers = new Set(edges.flatMap((edge) => edge.receivers));
  const onDevice = new Set(
    hostBlocks(module)
      .filter(isInLoop)
      .flatMap((block) => block.operations.flatMap(({ results }) => results))
      .filter((value) => isScalarTensor(value) && !receivers.has(value) && !isScalarWork(value.definingOp)),
  );
  const staying = new Set<Operation | Edge>();
  for (const value of onDevice) {
    for (const use of value.uses) {
      const edge = departures.get(use);
      if (!edge && !(isScalarWork(use.user) && sourcesOf(use.user.result).includes(value))) continue;
      staying.add(edge ?? use.user);
      for (const next of edge?.receivers ?? use.user.results) if (isInLoop(next.block)) onDevice.add(next);
    }
  }
  return staying;
}

function isInLoop(block: Block | undefined): boolean {
  const op = block?.region?.parent;
  return op !== undefined && (scf.forOp.is(op) || scf.whileOp.is(op) || isInLoop(op.block));
}
