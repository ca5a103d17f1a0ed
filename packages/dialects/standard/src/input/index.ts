// The standard ops that only inputs hold.
import type { Dialect } from '@weft/ir-core';
import * as mlProgram from '../ml-program.ts';
import * as affine from './affine.ts';
import { br, condBr, switchOp } from './cf.ts';
import { arith, complex, math } from './scalar-functions.ts';
import * as scf from './scf.ts';
import * as tensor from './tensor.ts';
import * as ub from './ub.ts';

/** The ops that only inputs hold, by dialect. */
export const standardInput = { affine, arith, cf: { br, condBr, switchOp }, complex, math, scf, tensor, ub };

/** What a parser needs to read `standardInput` and `ml_program`. */
export const standardInputDialects: readonly Dialect[] = Object.entries({
  ...standardInput,
  ml_program: mlProgram,
}).map(([name, ops]) => ({ name, ops: Object.values(ops) }));
