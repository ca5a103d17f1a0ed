// Hides a program's data from the compiler, so that kernels compute what is checked and nothing folds it.
import { util } from '@weft/dialect-util';
import { Builder, walk, type Operation, type Use, type Value } from '@weft/ir-core';

/** A small iota is a constant to the compiler too. */
const CONSTANT = /^((stablehlo|mhlo|chlo|arith|flow\.tensor)\.constant|(stablehlo|mhlo)\.iota)$/;

/** Ops whose regions run on the host. Any other region computes one element, and holds no data of its own. */
const HOST_OP =
  /^((func|util)\.func|util\.initializer|(stablehlo|mhlo|scf)\.(while|if|case|for|index_switch|execute_region))$/;

const from = (first: number) => (index: number) => index >= first;
const secondHalf = (index: number, count: number): boolean => index >= count / 2;

/** The operands that say what an op does, and are not its data: sizes, paddings and the identities of reductions. */
const STRUCTURAL_OPERANDS: Readonly<Record<string, (index: number, count: number) => boolean>> = {
  dynamic_broadcast_in_dim: from(1),
  dynamic_conv: from(2),
  dynamic_gather: from(2),
  dynamic_iota: from(0),
  dynamic_pad: from(2),
  dynamic_reshape: from(1),
  real_dynamic_slice: from(1),
  reduce: secondHalf,
  reduce_window: secondHalf,
  rng: from(2),
  select_and_scatter: from(2),
  set_dimension_size: from(1),
};

export function insertBarriers(module: Operation): void {
  const [constants, structural] = [new Array<Operation>(), new Set<Operation>()];
  walk(module, (op) => {
    if (CONSTANT.test(op.name) && op.result.type.kind === 'tensor') constants.push(op);
    markProducers(
      op.operands.filter((_, index) => isStructural({ user: op, index })),
      structural,
    );
  });
  for (const { result, next } of constants) {
    const uses = result.uses.filter((use) => isOnHost(use.user) && !structural.has(use.user) && !isStructural(use));
    if (uses.length === 0 || !next || !isOnHost(next)) continue;
    const builder = Builder.before(next);
    builder.location = result.definingOp?.location ?? next.location;
    const hidden = util.optimizationBarrier.build(builder, { operands: [result] }).result;
    for (const use of uses) use.set(hidden);
  }
}

function isStructural({ user, index }: Pick<Use, 'user' | 'index'>): boolean {
  if (user.name === 'tensor.reshape') return index === 1;
  const [, name] = /^(?:stablehlo|mhlo)\.(.*)/.exec(user.name) ?? [];
  return STRUCTURAL_OPERANDS[name]?.(index, user.operands.length) ?? false;
}

function markProducers(pending: Value[], marked: Set<Operation>): void {
  for (let value = pending.pop(); value; value = pending.pop()) {
    const producer = value.definingOp;
    if (!producer || marked.has(producer) || producer.name.endsWith('.get_dimension_size')) continue;
    marked.add(producer);
    pending.push(...producer.operands);
  }
}

function isOnHost({ parent }: Operation): boolean {
  return !parent || parent.has('symbol-table') || (HOST_OP.test(parent.name) && isOnHost(parent));
}
