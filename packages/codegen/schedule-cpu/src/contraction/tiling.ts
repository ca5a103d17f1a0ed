// The parameters by which a target fits the contraction templates to its registers and caches.

/** Sizes are for sums of 32 bits. With sums of 64 bits, panels are half as wide and blocks half as deep. */
export interface ContractionTiling {
  /** The rows of the tile of sums that stays in registers, which is one panel wide. A multiple of four. */
  readonly tileRows: number;
  /** How many steps along the depth one turn of the micro-kernel's loop takes. */
  readonly unroll: number;
  /** The most depth that is multiplied at once. Each further block of it reads and writes the sums again. */
  readonly blockDepth: number;
  /** The most rows that are packed at once. */
  readonly blockRows: number;
  /** The most bytes that those rows may take. They are read once for each panel, so they should stay in the second cache. */
  readonly packedBytes: number;
  /** The most columns that are summed before the epilogue runs. A multiple of four panels. */
  readonly blockColumns: number;
}
