// An engine is a Wasm instance with its memory and helper threads, on this thread or in a worker.

import type { Device } from '../device.ts';

export const PAGE_SIZE = 1 << 16;

/** The maximum sizes, in pages, to try for a memory. Phones refuse to reserve the full 4 GiB of address space. */
export const MAXIMUM_PAGES = [1 << 16, 1 << 14, 1 << 12] as const;

/** What the thread pool in every module exports to its coordinator. */
export interface PoolExports {
  replay(table: number, end: number): void;
  /**
   * Runs a command, or this thread's next chunk of it, while the helpers go on. Returns the command to go on with, which
   * the next step `resumes` if it is the same.
   */
  step(command: number, resumes: boolean): number;
  /** Between steps, drops the chunks that nobody has begun, and waits for the others. */
  stop(): void;
  /** Makes the pool usable after `replay` or `step` has trapped, and returns the kernel at fault, or -1. */
  recover(): number;
}

/** Why an operation failed, in a form that can cross threads. */
export type Fault = { readonly message: string } & ({ readonly kernel: number } | { readonly bytes: number });

/** Turns a fault into what the user sees. */
export type FaultReporter = (fault: Fault) => Error;

/** Like a device, but it replays tables that are already in its memory. */
export interface Engine extends Pick<Device, 'reserve' | 'write' | 'read'> {
  replay(table: number, end: number, isAbortable: boolean): void;
  interrupt(): void;
  dispose(): Promise<void>;
}
