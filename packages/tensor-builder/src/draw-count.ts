// The state behind random draws: a global that counts those that the loaded module has made.
import { util } from '@weft/dialect-util';
import { Builder, DenseElements, i64, symbolNameOf, tensorType } from '@weft/ir-core';
import type { TensorBuilder } from './tensor-builder.ts';
import type { Tensor } from './tensor.ts';

const NAME = 'weft.random_draws';
const TYPE = tensorType([], i64);

/** The number of a new draw, as an `i64` of rank 0. */
export function nextDraw(builder: TensorBuilder): Tensor {
  builder.drawsAtRandom = true;
  const count = builder.wrap(util.load.build(builder.host.ir, { global: NAME }, { resultTypes: [TYPE] }).result);
  util.store.build(builder.ir, { global: NAME, value: builder.unwrap(count.add(1)) });
  return count;
}

/** Adds the global to the module that `ir` inserts in, unless it is there. */
export function declareDrawCount({ block, location }: Builder): void {
  if (block.operations.some((op) => symbolNameOf(op) === NAME)) return;
  const fields = { sym_name: NAME, is_mutable: true, type: TYPE, initial_value: DenseElements.of(TYPE, [0n]) };
  util.global.build(new Builder(block, location, block.first), { ...fields, sym_visibility: 'private' });
}
