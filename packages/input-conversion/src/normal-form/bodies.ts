// Tells the code that the host runs from the bodies of kernels.
import type { Operation } from '@weft/ir-core';

/** Whether the op's regions run where the op itself does. */
export function isControlFlow(op: Operation): boolean {
  return op.name.startsWith('scf.') && !op.has('terminator');
}

/** The op in whose body `op` computes on single elements, if there is one. */
export function kernelAround({ parent }: Operation): Operation | undefined {
  while (parent && isControlFlow(parent)) parent = parent.parent;
  return parent && !parent.has('isolated') && !parent.has('symbol-table') ? parent : undefined;
}
