// What a program says about devices. There is one, so annotations mean nothing, and it exchanges values with itself.
import { mhlo, sdy, stablehlo } from '@weft/dialect-stablehlo';
import { attr, type Operation } from '@weft/ir-core';
import { elementTypeOf, lower, promoted, type Lowering } from '../lowering.ts';

/** On one device, each gives its operands. */
const EXCHANGES = [
  ...[stablehlo.allGather, stablehlo.allReduce, stablehlo.allToAll, stablehlo.reduceScatter],
  ...[stablehlo.collectiveBroadcast, stablehlo.collectiveReduce, stablehlo.crossReplicaSum],
];

export const annotations: readonly Lowering[] = [
  lower(mhlo.copy, ({ operand }) => operand),
  lower(sdy.shardingConstraint, ({ input }) => input),
  lower(sdy.reshard, ({ input }) => input),
  lower(sdy.shardingGroup, () => []),
];

export const collectives: readonly Lowering[] = [
  ...[stablehlo.partitionId, stablehlo.replicaId].map((id) =>
    lower(id, (_, { builder, op }) => builder.full([], 0, elementTypeOf(op.result))),
  ),
  ...EXCHANGES.map((exchange) => lower(exchange, ({ operands }, context) => promoted(context, operands))),
  lower(sdy.manualComputation, ({ operands }, context) => context.inline(context.op.regions[0], operands)),
  lower(stablehlo.collectivePermute, ({ operand, source_target_pairs }, { builder }) =>
    source_target_pairs.length > 0 ? operand : builder.full(operand.shape, 0, operand.type),
  ),
];

const COLLECTIVES = new Set(collectives.map(({ definition }) => definition));

/** Whether `op` is a collective, and it or its module speaks of a second device. */
export function needsOtherDevices(op: Operation, { attributes }: Operation): boolean {
  if (!COLLECTIVES.has(op.definition)) return false;
  const counts = [attributes['mhlo.num_partitions'], attributes['mhlo.num_replicas']];
  const devices = [op.attributes.replica_groups, op.attributes.source_target_pairs];
  return (
    counts.some((count) => count && attr.integer.decode(count) !== 1) ||
    devices.some((ids) => ids && attr.integers.decode(ids)?.some((id) => id > 0))
  );
}
