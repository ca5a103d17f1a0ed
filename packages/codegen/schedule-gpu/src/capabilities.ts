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

/** The limits and facts by which templates choose their workgroups and tiles. */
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
  /** Whether it has `multiplyMatrices`, and so subgroups of 32. */
  readonly hasTensorCores?: boolean;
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

/** What nearly every GPU has, for a target that doesn't know which will run it. It follows common practice, and has not been tuned on hardware. */
export const COMMON_GPU: Omit<GpuCapabilities, 'name' | 'maxBindings' | 'hasF64'> = {
  maxThreads: 256,
  sharedBytes: 16 << 10,
  hasSubgroups: true,
  clampsAccesses: false,
  busyThreads: 16_384,
  panelWidth: 16,
  tiles: [
    { rows: 64, columns: 64, depth: 32, threadRows: 8, threadColumns: 4 },
    { rows: 32, columns: 32, depth: 32, threadRows: 4, threadColumns: 4 },
    { rows: 64, columns: 16, depth: 32, threadRows: 4, threadColumns: 4 },
    { rows: 16, columns: 64, depth: 32, threadRows: 4, threadColumns: 4 },
  ],
  attentionTile: { rows: 32, columns: 32, depth: 32, threadRows: 4, threadColumns: 4 },
};

/** For the GPUs of data centres and desktops, which have 48 KiB of shared memory or more, and registers for 64 sums a thread. Nor has this been tuned. */
export const LARGE_GPU: typeof COMMON_GPU = {
  ...COMMON_GPU,
  sharedBytes: 48 << 10,
  busyThreads: 65_536,
  tiles: [{ rows: 128, columns: 128, depth: 32, threadRows: 8, threadColumns: 8 }, ...COMMON_GPU.tiles],
};
