// What the schedules need to know about a processor. Each CPU target has one such record.
import type { ContractionTiling } from './contraction/tiling.ts';
import type { WinogradTuning } from './winograd/choice.ts';

export type ByteReading = 'signed' | 'unsigned' | 'inexactly';

export interface Streaming {
  /** How many panels are summed at once: a power of two, and at least 2. */
  readonly panels: number;
  /** How many bytes ahead of each one are prefetched, or 0. */
  readonly lead: number;
  /** If given, weights that become floats stream for up to `most` rows, which share their decoding `together` at a time. */
  readonly rows?: { readonly most: number; readonly together: number };
}

/** The facts by which templates choose their vectors and tiles. */
export interface CpuCapabilities {
  /** The 32-bit lanes in a vector register: a power of two, and at least 4. */
  readonly lanes: number;
  /** How many vector registers a loop can use. */
  readonly registers: number;
  /** How many registers' worth of elements a loop takes in one step, so that independent work hides latency. */
  readonly interleave: number;
  /** Whether the code is sure to have fused multiply-add, so that depthwise convolutions should use it too. */
  readonly fusesMultiplyAdds?: boolean;
  /** The width of the panels into which constant operands of contractions are packed. A multiple of eight. */
  readonly panelWidth: number;
  /** The fewest columns that are worth a panel, if that is less than half of one. */
  readonly leastColumns?: number;
  readonly tiling: ContractionTiling;
  /** For products of a few rows, which use each weight once. By default they suit Wasm. */
  readonly streaming?: Streaming;
  /** How `dotBytes` reads its second operand, if it is known before the code runs. */
  readonly byteDots?: ByteReading;
  /** Whether convolutions may take fewer products than their definition has, for a little more rounding error. */
  readonly usesWinograd: boolean;
  readonly winograd: WinogradTuning;
}
