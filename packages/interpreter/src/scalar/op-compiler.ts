// What the tables of scalar ops have in common.
import type { OpDefinition, Operation } from '@weft/ir-core';
import type { Register, Registers, Step } from './registers.ts';

/** Makes the step that computes `result` from `operands`. */
export type OpCompiler = (registers: Registers, result: Register, operands: readonly Register[], op: Operation) => Step;

export type OpTable = readonly (readonly [OpDefinition, OpCompiler])[];
