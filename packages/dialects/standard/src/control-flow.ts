// Tells the ops of scf that outlast input conversion.
import type { Operation } from '@weft/ir-core';
import { forOp, ifOp, whileOp } from './scf.ts';

/** Whether it is a branch or a loop, whose regions run where it does. */
export function isControlFlow(op: Operation): boolean {
  return forOp.is(op) || whileOp.is(op) || ifOp.is(op);
}
