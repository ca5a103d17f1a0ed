// The interface between the scheduler and its templates.
import type { Dim } from '@weft/ir-core';
import type { Dispatch } from '@weft/schedule-core';
import type { ItemWriter } from './item-writer.ts';
import type { CpuCapabilities } from './capabilities.ts';

/** How to run a dispatch. Its sizes may depend on `Dispatch.scalars` alone. */
export interface Plan {
  /** How many independent work items there are. With none, the kernel is not run. */
  readonly items: Dim;
  /** The cost of one item, in the time of a multiply-add of a matrix multiplication. */
  readonly itemCost: Dim;
  /** Bytes of private memory that each thread needs. */
  readonly scratch?: Dim;
  /** Writes the code for the items from `k.begin` up to `k.end`. Results must not depend on where those fall. */
  write(k: ItemWriter): void;
}

/** Gives a plan, or nothing for a dispatch that it doesn't suit. */
export type Template = (dispatch: Dispatch, cpu: CpuCapabilities) => Plan | undefined;
