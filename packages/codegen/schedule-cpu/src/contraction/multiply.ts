// Writes the calls that add one block of a matrix product to its sums.
import type { KernelWriter, View } from '@weft/schedule-core';
import type { Blocking } from './blocking.ts';
import type { Decoder } from './decoder.ts';
import { DirectMultiplier } from './direct-multiplier.ts';
import type { MatrixProduct } from './matrices.ts';
import type { Job } from './multiplier.ts';
import { PackingMultiplier } from './packing-multiplier.ts';

export { regionOf, valuesOf, type Job } from './multiplier.ts';

/** The offsets of `views` are those of the operands' first elements. With a `decoder`, the right operand has none. */
export function multiplyBlock(
  k: KernelWriter,
  product: MatrixProduct,
  blocking: Blocking,
  views: readonly View[],
  block: Job,
  decoder?: Decoder,
): void {
  const Multiplier = blocking.tile.panels ? DirectMultiplier : PackingMultiplier;
  new Multiplier(k, product, blocking, block, decoder).write(views);
}
