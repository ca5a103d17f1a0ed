// The passes for ops that any input may hold.
import { flowInputDialects } from '@weft/dialect-flow';
import { linalgInputDialects } from '@weft/dialect-linalg';
import { checkDialect, mlProgram, standardInput, standardInputDialects, tensor } from '@weft/dialect-standard';
import { util, utilInputDialect } from '@weft/dialect-util';
import { walk, type Dialect, type OpDefinition, type Operation, type Pass } from '@weft/ir-core';
import { expandLinalgExt } from './expand-linalg-ext.ts';
import { importMlProgram } from './import-ml-program.ts';
import { importUtilFunctions } from './import-util-functions.ts';
import { liftBranches } from './lift-branches.ts';
import { lowerCasts } from './lower-casts.ts';
import { CONSTANT_OPS, lowerConstants } from './lower-constants.ts';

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
  [importMlProgram, [mlProgram.global]],
  [lowerConstants, CONSTANT_OPS],
  [lowerCasts, [tensor.cast, mlProgram.global]],
];

export const commonPasses: readonly Pass[] = [...BEFORE_FRONTENDS.map(([pass]) => pass), expandLinalgExt];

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

export function passesAfterFrontends(_module?: Operation): Pass[] {
  return [expandLinalgExt];
}
