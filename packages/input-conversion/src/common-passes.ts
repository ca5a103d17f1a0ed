// The passes for ops that any input may hold.
import { flowInputDialects, hal } from '@weft/dialect-flow';
import { highLevelOps, linalgDialects, linalgInputDialects } from '@weft/dialect-linalg';
import {
  checkDialect,
  mlProgram,
  standardDialects,
  standardInput,
  standardInputDialects,
  tensor,
} from '@weft/dialect-standard';
import { util, utilInputDialect } from '@weft/dialect-util';
import { walk, type Dialect, type OpDefinition, type Operation, type Pass } from '@weft/ir-core';
import { expandLinalgExt } from './expansions/linalg-ext.ts';
import { expandPacking } from './expansions/packing.ts';
import { expandScalarFunctions } from './expansions/scalar-functions.ts';
import { checkDynamicSizes } from './expansions/size-checks.ts';
import { expandTensorOps } from './expansions/tensor-ops.ts';
import { importMlProgram } from './import-ml-program.ts';
import { importUtilFunctions } from './import-util-functions.ts';
import { liftBranches } from './lift-branches.ts';
import { lowerCasts } from './lower-casts.ts';
import { CONSTANT_OPS, lowerConstants } from './lower-constants.ts';
import { lowerRegions, REGION_OPS } from './lower-regions.ts';
import { boxScalars } from './normal-form/box-scalars.ts';
import { flattenBodies } from './normal-form/flatten-bodies.ts';
import { generalizeNamedOps } from './normal-form/generalize-named-ops.ts';
import { normalizeGenerics } from './normal-form/normalize-generics.ts';
import { splitComplex } from './normal-form/split-complex.ts';
import { storeIndices } from './normal-form/store-indices.ts';
import { strictSorts } from './normal-form/strict-sorts.ts';
import { stripSignedness } from './normal-form/strip-signedness.ts';
import { widenIndices } from './normal-form/widen-indices.ts';
import { unwrapHal } from './unwrap-hal.ts';
import { verifyKnownOps } from './verify-known-ops.ts';

/** The ops that need no frontend, and do not outlast input conversion. */
export const inputDialects: readonly Dialect[] = [
  ...standardInputDialects,
  ...linalgInputDialects,
  ...flowInputDialects,
  utilInputDialect,
  checkDialect,
];

/** Each with the ops that call for it. */
const BEFORE_FRONTENDS: readonly (readonly [Pass, readonly OpDefinition[]])[] = [
  [liftBranches, Object.values(standardInput.cf)],
  [importUtilFunctions, [util.ret]],
  [unwrapHal, [hal.tensorImport, hal.tensorExport]],
  [importMlProgram, [mlProgram.global]],
  [lowerRegions, REGION_OPS],
  [lowerConstants, CONSTANT_OPS],
  [lowerCasts, [tensor.cast, mlProgram.global, highLevelOps.custom]],
];

/** From all that upstream's dialects allow, to waist 1. */
const LINALG_INPUT: readonly Pass[] = [
  verifyKnownOps([...standardDialects, ...linalgDialects, ...inputDialects]),
  stripSignedness,
  generalizeNamedOps,
  flattenBodies,
  splitComplex,
  expandScalarFunctions,
  normalizeGenerics,
  strictSorts,
  expandTensorOps,
  expandPacking,
  expandLinalgExt,
  checkDynamicSizes,
  storeIndices,
  widenIndices,
  boxScalars,
];

export const commonPasses: readonly Pass[] = [...BEFORE_FRONTENDS.map(([pass]) => pass), ...LINALG_INPUT];

function definitionsIn(module: Operation): Set<OpDefinition> {
  const found = new Set<OpDefinition>();
  walk(module, (op) => found.add(op.definition));
  return found;
}

/** Those that the module needs. They leave the ops of frontends as they are. */
export function passesBeforeFrontends(module: Operation): Pass[] {
  const found = definitionsIn(module);
  return BEFORE_FRONTENDS.flatMap(([pass, causes]) => (causes.some((cause) => found.has(cause)) ? pass : []));
}

/** The ops that hold a program together, which say nothing of the dialect that it is written in. */
const FRAME =
  /^(builtin\.module|func\.|util\.(?!assume)|ml_program\.|check\.|cf\.assert|arith\.constant|tensor\.dim|flow\.tensor\.trace)/;
const LINALG = /^(builtin|affine|arith|cf|complex|flow|hal|iree_\w+|linalg|math|scf|tensor|ub|util|weft)\./;

/** A module that is all a frontend's needs few, since frontends emit waist 1. `module` is as it is before any pass. */
export function passesAfterFrontends(module: Operation): readonly Pass[] {
  const names = [...definitionsIn(module)].map(({ name }) => name).filter((name) => !FRAME.test(name));
  return names.length === 0 || names.some((name) => LINALG.test(name)) ? LINALG_INPUT : [expandLinalgExt];
}
