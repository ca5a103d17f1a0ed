// What the targets share that hold narrow integers sign-extended in words, and an i1 as 0 or 1, or in a vector as a mask.

import type { Expression } from '../ir.ts';
import type { Op } from '../operations.ts';
import { bitWidth, isFloat } from '../types.ts';

const bitwiseOps: ReadonlySet<Op> = new Set<Op>(['and', 'or', 'xor', 'eq', 'ne']);
const orderOps: ReadonlySet<Op> = new Set<Op>(['lt', 'le', 'ltU', 'leU', 'min', 'max', 'minU', 'maxU']);

/**
 * For a lane-wise expression with a type narrower than a word: whether it is right on the words that hold it. A conversion to a
 * narrower type must extend its result again. There is no answer for other expressions.
 */
export function isRightOnWords({ op, type, lanes, operands: [{ type: source }] }: Expression): boolean | undefined {
  if (op === 'convert' || op === 'convertU') {
    if (source === 'i1' || type === 'i1') return type === 'i32' && (op === 'convert') === lanes > 1;
    if (bitWidth(source) >= 32 && bitWidth(type) >= 32) return undefined;
    return op === 'convert' && [source, type].every((each) => !isFloat(each) && bitWidth(each) <= 32);
  }
  // Sign extension preserves bitwise results, and order whether signed or not.
  return bitWidth(source) < 32 ? bitwiseOps.has(op) || (source !== 'i1' && orderOps.has(op)) : undefined;
}
