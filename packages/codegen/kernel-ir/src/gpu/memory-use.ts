// Finds which memories a lowered kernel reaches, and how.

import type { GpuBinding } from '@weft/module-format';
import { countUses, statementsIn, type Value } from '../ir.ts';
import { bitWidth } from '../types.ts';
import { gpuParametersOf, type GpuKernel } from './gpu-kernel.ts';

export interface SharedArray {
  /** Whole vectors of four, since a load may take in the rest of one. */
  readonly words: number;
  /** Whether every store is of a vector, so that it may be declared as vectors. */
  readonly holdsVectors: boolean;
}

/** The memories that a kernel reaches. */
export interface MemoryUse {
  /** By their pointers, in order. Those that the kernel leaves alone are not here. */
  readonly bindings: ReadonlyMap<Value, GpuBinding>;
  readonly shared: ReadonlyMap<Value, SharedArray>;
  readonly sharedBytes: number;
  /** Whether its threads read what others have stored to a binding. */
  readonly sharesBindings: boolean;
}

/** For an emitter, which declares only the memories that are used. */
export function memoryUseOf(kernel: GpuKernel): MemoryUse {
  const uses = countUses(kernel);
  const [written, scalarStores, arrays] = [new Set<Value>(), new Set<Value>(), [] as Value[]];
  let sharesBindings = false;
  for (const statement of statementsIn(kernel.body)) {
    if (statement.kind === 'barrier') sharesBindings ||= statement.memory === 'bindings';
    if (statement.kind === 'let' && statement.value.op === 'shared') arrays.push(statement.value);
    if (statement.kind !== 'store') continue;
    const { pointer, value } = statement;
    if (pointer.op === 'shared' && bitWidth(value.type) < 32) throw new Error('shared memory holds only words');
    written.add(pointer);
    if (value.lanes === 1) scalarStores.add(pointer);
  }
  const shared = new Map<Value, SharedArray>();
  for (const array of arrays.filter(({ id }) => uses[id] > 0))
    shared.set(array, { words: 4 * Math.ceil(array.immediates[0] / 4), holdsVectors: !scalarStores.has(array) });
  const bindings = new Map<Value, GpuBinding>();
  gpuParametersOf(kernel).bindings.forEach((pointer, position) => {
    if (uses[pointer.id] > 0) bindings.set(pointer, { position, isWritten: written.has(pointer) });
  });
  const sharedBytes = [...shared.values()].reduce((sum, { words }) => sum + 4 * words, 0);
  return { bindings, shared, sharedBytes, sharesBindings };
}
