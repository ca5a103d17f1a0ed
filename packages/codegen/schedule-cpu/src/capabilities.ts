// What the schedules need to know about a processor. Each CPU target has one such record.
import type { ContractionTiling } from './contraction/tiling.ts';
import type { WinogradTuning } from './winograd/choice.ts';

export interface CpuCapabilities {
  /** The 32-bit lanes in a vector register: a power of two, and at least 4. */
  readonly lanes: number;
  /** How many vector registers a loop can use. */
  readonly registers: number;
  /** How many registers' worth of elements a loop takes in one step, so that independent work hides latency. */
  readonly interleave: number;
  /** The width of the panels into which constant operands of contractions are packed. A multiple of eight. */
  readonly panelWidth: number;
  readonly tiling: ContractionTiling;
  /** Whether convolutions may take fewer products than their definition has, for a little more rounding error. */
  readonly usesWinograd: boolean;
  readonly winograd: WinogradTuning;
}
