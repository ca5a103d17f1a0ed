// Which lane-wise expressions the emitter takes as they are, and so what the shared rewrites must supply.

import { isFloat, isRightOnWords, type Expression, type KernelCapabilities, type Op } from '@weft/kernel-ir';
import { hasFusedMultiplyAdd, instructionFor } from './instructions.ts';
import type { Machine } from './machine.ts';
import { pieceLanes } from './types.ts';

const ops = (...names: Op[]): ReadonlySet<Op> => new Set(names);

const comparisons = ops('eq', 'ne', 'lt', 'le', 'ltU', 'leU');
const divisions = ops('div', 'divU', 'rem', 'remU');
const integerOps = ops(...comparisons, 'add', 'sub', 'mul', 'neg', 'and', 'or', 'xor', 'shl', 'shr', 'shrU');
const scalarIntegerOps = ops(...divisions, 'clz', 'ctz', 'popcount');
const floatOps = ops('add', 'sub', 'mul', 'div', 'neg', 'abs', 'eq', 'ne', 'lt', 'le');
const scalarFloatOps = ops('sqrt', 'floor', 'ceil', 'trunc', 'roundEven', 'copysign');

function supports(machine: Machine, expression: Expression): boolean {
  const { op, lanes, operands } = expression;
  const source = operands[0].type;
  const hasInstruction = (): boolean => !!instructionFor(machine, expression, pieceLanes(machine, operands[0]));
  switch (op) {
    case 'select':
    case 'bitcast':
      return true;
    case 'convert':
    case 'convertU':
      return isRightOnWords(expression) ?? true;
    case 'toBits':
    case 'fromBits':
      return hasInstruction();
    case 'dotBytes':
      return true;
    case 'mulAdd':
      return hasFusedMultiplyAdd(machine);
  }
  if (isFloat(source)) return floatOps.has(op) || (lanes === 1 ? scalarFloatOps.has(op) : hasInstruction());
  if (isRightOnWords(expression) === false) return false;
  if (integerOps.has(op)) return true;
  if (lanes === 1) return scalarIntegerOps.has(op);
  // Compilers multiply in place of dividing by a constant.
  return divisions.has(op) ? Number(operands[1].literal) > 0 : hasInstruction();
}

export function capabilitiesOf(machine: Machine): KernelCapabilities {
  return { supports: (expression) => supports(machine, expression), constantIndices: false, saturates: false };
}
