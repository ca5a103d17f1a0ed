// Takes a GPU kernel, and the routines that it needs, to the form that an emitter writes out statement by statement.

import { statementsIn, type Expression, type KernelFunction } from '../ir.ts';
import { buildRoutine } from '../kernel-builder.ts';
import { legalise, type KernelCapabilities } from '../lowering/legalise.ts';
import { isRightOnWords } from '../lowering/words.ts';
import { narrowFloatTypes } from '../types.ts';
import type { GpuKernel } from './gpu-kernel.ts';
import { mergeAccesses } from './merge-accesses.ts';
import { moveAsWords } from './move-words.ts';
import { canSplit, splitLongs } from './split-longs.ts';

/** What a GPU's emitter takes. */
export interface GpuOperations extends Omit<KernelCapabilities, 'constantIndices' | 'avoidsF64'> {
  /** Without them, each is split into two words, and the kernel must have no f64. */
  readonly hasI64: boolean;
}

/**
 * `supports` for an emitter that holds narrow integers in words. `formOf` gives how it writes an expression, if it can. With
 * `convertsHalves`, its `fromBits` and `toBits` serve between f16 and f32.
 */
export function supportsForms(
  formOf: (expression: Expression) => unknown,
  convertsHalves = false,
): GpuOperations['supports'] {
  return (expression) => {
    const { op, type, operands, immediates } = expression;
    const [{ type: from }] = operands;
    if (op === 'select' || op === 'bitcast') return true;
    if (op === 'fromBits' || op === 'toBits')
      return convertsHalves && narrowFloatTypes[immediates[0]] === 'f16' && from !== 'f64';
    if ((op === 'convert' || op === 'convertU') && (type === 'i1' || from === 'i1')) return false;
    return formOf(expression) !== undefined && isRightOnWords(expression) !== false;
  };
}

/**
 * The results load and exchange only words, and have vectors only to move four of those, or to multiply matrices. A routine comes
 * before those that call it.
 */
export function lowerGpuKernel(
  kernel: GpuKernel,
  target: GpuOperations,
): { kernel: GpuKernel; routines: KernelFunction[] } {
  const capabilities: KernelCapabilities = {
    ...target,
    constantIndices: false,
    avoidsF64: true,
    supports: (expression) => (target.hasI64 ? undefined : canSplit(expression)) ?? target.supports(expression),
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
    const split = target.hasI64 ? moveAsWords(legal) : splitLongs(legal);
    addRoutinesOf(split);
    return split;
  };
  return { kernel: mergeAccesses(lower(kernel)), routines: [...routines.values()] };
}
