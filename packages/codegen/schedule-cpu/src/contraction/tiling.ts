// The parameters by which a target fits the contraction templates to its registers and caches.
import type { KernelBuilder, Value } from '@weft/kernel-ir';

/** Sizes are for sums of 32 bits. With sums of 64 bits, panels are half as wide and blocks half as deep. */
export interface ContractionTiling {
  /** The rows of the tile of sums that stays in registers, which is one panel wide. A multiple of four if rows are packed. */
  readonly tileRows: number;
  /**
   * Given for a machine that reads rows where they lie, in place of packing them: the tile is then this many panels wide, a
   * power of two. Its prefetches must never trap.
   */
  readonly tilePanels?: number;
  /**
   * For code that runs on more than one kind of processor: builds a test of whether this one can hold two such tiles.
   * `unknown` is any i32 that is not a constant. The sums come out the same either way.
   */
  readonly hasSpareRegisters?: (b: KernelBuilder, unknown: Value) => Value;
  /** Whether a tile takes half as many rows again where multiply-adds turn out to be fused, which frees a register. */
  readonly growsIfFused?: boolean;
  /** The most depth that is multiplied at once. Each further block of it reads and writes the sums again. */
  readonly blockDepth: number;
  /** The most rows that are packed at once. */
  readonly blockRows: number;
  /** The most bytes that those rows may take. They are read once for each panel, so they should stay in the second cache. */
  readonly packedBytes: number;
  /** The most columns that are summed before the epilogue runs. A multiple of four panels. */
  readonly blockColumns: number;
}
