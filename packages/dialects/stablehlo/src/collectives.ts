// The ops by which devices exchange values. Their results' shapes depend on the number of devices.
import { attr, defineOp, integerType, type Op, type Value } from '@weft/ir-core';
import { Constraints } from './constraints.ts';

function processId(name: string): Op<object> {
  return defineOp({
    name,
    traits: ['pure'],
    format: 'attr-dict `:` type(results)',
    verify(_, op) {
      new Constraints(op).result([], integerType(32, 'unsigned'));
    },
  });
}

export const partitionId = processId('stablehlo.partition_id');
export const replicaId = processId('stablehlo.replica_id');

function collective(
  name: string,
  regions = 0,
): Op<{ readonly operands: readonly Value[]; readonly replica_groups: readonly number[] }> {
  return defineOp({
    name,
    operands: { operands: 'many' },
    attributes: { replica_groups: attr.integers },
    results: 'many',
    regions,
    verify({ operands }, op) {
      const check = new Constraints(op);
      check.count('its results', op.results, operands.length);
      for (const region of op.regions) check.combiner('a computation', region, operands.slice(0, 1));
    },
  });
}

export const allGather = collective('stablehlo.all_gather');
export const allReduce = collective('stablehlo.all_reduce', 1);
export const allToAll = collective('stablehlo.all_to_all');
export const collectiveBroadcast = collective('stablehlo.collective_broadcast');
export const collectiveReduce = collective('stablehlo.collective_reduce', 1);
export const crossReplicaSum = collective('stablehlo.cross-replica-sum');
export const reduceScatter = collective('stablehlo.reduce_scatter', 1);

export const collectivePermute = defineOp({
  name: 'stablehlo.collective_permute',
  operands: { operand: 'one' },
  attributes: { source_target_pairs: attr.integers },
  verify({ operand }, op) {
    new Constraints(op).types('a result', op.results, [operand.type]);
  },
});
