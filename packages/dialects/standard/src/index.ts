import type { Dialect } from '@weft/ir-core';
import * as arith from './arith.ts';
import { cfAssert, weftAssert } from './assertions.ts';
import * as check from './check.ts';
import * as func from './func.ts';
import * as math from './math.ts';
import * as mlProgram from './ml-program.ts';
import * as scf from './scf.ts';
import * as tensor from './tensor.ts';

export { arith, cfAssert, check, func, math, mlProgram, scf, tensor, weftAssert };
export { abiAttributes, abiDescription, type AbiDescription } from './abi.ts';
export { denseValueOf, elementConstant, indexConstant, scalarConstant, scalarValueOf, typedValue } from './constant.ts';
export { isControlFlow } from './control-flow.ts';
export { DimEmitter, shapedType } from './dim-emitter.ts';
export { passedBySwitch } from './input/cf.ts';
export { boundsOf } from './input/forall.ts';
export { standardInput, standardInputDialects } from './input/index.ts';
export { joinMixed, mixedDims, mixedFormat, mixedText, namedMixedFormat, parseMixed } from './mixed-list.ts';
export { splitMixed, type MixedList } from './mixed-list.ts';
export { withElement, type BinaryOp, type UnaryOp } from './scalar-ops.ts';
export { keptAxes, sliceFields, sliceOf, type Slice, type SliceFields } from './slice.ts';
export { terminatorOp, type TerminatorOp } from './terminator.ts';
export { dynamicCount, typesOf, verifyIndices, verifyTypes } from './type-rules.ts';

/** The standard ops that outlast input conversion. */
export const standardDialects: readonly Dialect[] = [
  ...Object.entries({ arith, func, math, scf, tensor }).map(([name, ops]) => ({ name, ops: Object.values(ops) })),
  { name: 'cf', ops: [cfAssert] },
  { name: 'weft', ops: [weftAssert] },
];

/** Only `weft check` compiles these. */
export const checkDialect: Dialect = { name: 'check', ops: Object.values(check) };
