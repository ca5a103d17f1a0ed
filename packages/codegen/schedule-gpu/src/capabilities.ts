// What the schedules need to know about a GPU. Each GPU target has one such record.

/** A block of a matrix product that one workgroup sums. All are multiples of four, and all but the depth powers of two. */
export interface Tile {
  readonly rows: number;
  readonly columns: number;
  /** How much of each operand is in shared memory at a time. */
  readonly depth: number;
  /** The results that one thread sums. */
  readonly threadRows: number;
  readonly threadColumns: number;
}

export interface GpuCapabilities {
  /** The target's, for messages. */
  readonly name: string;
  /** The most buffers that a kernel should be given. */
  readonly maxBindings: number;
  /** In a workgroup: a power of two, and at least 128. */
  readonly maxThreads: number;
  /** Of a workgroup's shared memory: at least 16 KiB. */
  readonly sharedBytes: number;
  /** Whether a kernel that gains from subgroups gets a variant that uses them. */
  readonly hasSubgroups: boolean;
  readonly hasF64: boolean;
  /** Whether a load from outside a binding is harmless. If not, padding an empty tensor takes a kernel of its own. */
  readonly clampsAccesses: boolean;
  /** About how many threads keep it busy. With fewer, a long sum is cut into parts. */
  readonly busyThreads: number;
  /** The width of the panels into which constant operands of contractions are packed: a power of two, and at least 4. */
  readonly panelWidth: number;
  /** Each product takes the one that suits its sizes. */
  readonly tiles: readonly Tile[];
  /** Queries by keys. Its depth must equal its columns, and each thread takes four by four. */
  readonly attentionTile: Tile;
}
