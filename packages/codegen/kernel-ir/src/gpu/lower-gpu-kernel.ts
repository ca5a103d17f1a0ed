// Takes a GPU kernel, and the routines that it needs, to the form that an emitter writes out statement by statement.

import { statementsIn, type KernelFunction } from '../ir.ts';
import { buildRoutine } from '../kernel-builder.ts';
import { legalise, type KernelCapabilities } from '../lowering/legalise.ts';
import type { GpuKernel } from './gpu-kernel.ts';
import { mergeAccesses } from './merge-accesses.ts';
import { canSplit, splitLongs } from './split-longs.ts';

/**
 * The results have no 64-bit integers, and vectors only to move four words to and from memory. A routine comes before those
 * that call it.
 */
export function lowerGpuKernel(
  kernel: GpuKernel,
  target: Omit<KernelCapabilities, 'constantIndices'>,
): { kernel: GpuKernel; routines: KernelFunction[] } {
  const capabilities: KernelCapabilities = {
    ...target,
    constantIndices: false,
    supports: (expression) => canSplit(expression) ?? target.supports(expression),
  };
  const routines = new Map<string, KernelFunction>();
  const addRoutinesOf = ({ body }: KernelFunction): void => {
    for (const statement of statementsIn(body)) {
      if (statement.kind !== 'call' || routines.has(statement.callee.name)) continue;
      routines.set(statement.callee.name, lower(buildRoutine(statement.callee)));
    }
  };
  const lower = <F extends KernelFunction>(source: F): F => {
    const legal = legalise(source, capabilities);
    addRoutinesOf(legal);
    const split = splitLongs(legal);
    addRoutinesOf(split);
    return split;
  };
  return { kernel: mergeAccesses(lower(kernel)), routines: [...routines.values()] };
}
