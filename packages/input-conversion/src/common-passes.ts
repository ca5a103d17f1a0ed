// The passes for ops that any input may hold.
import { mlProgram, tensor } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { walk, type Operation, type Pass } from '@weft/ir-core';
import { expandLinalgExt } from './expand-linalg-ext.ts';
import { importMlProgram } from './import-ml-program.ts';
import { importUtilFunctions } from './import-util-functions.ts';
import { lowerCasts } from './lower-casts.ts';

export const commonPasses: readonly Pass[] = [importUtilFunctions, importMlProgram, lowerCasts, expandLinalgExt];

/** Those that the module needs. */
export function passesBeforeFrontends(module: Operation): Pass[] {
  let [returns, globals, casts] = [false, false, false];
  walk(module, (op) => {
    returns ||= util.ret.is(op);
    globals ||= mlProgram.global.is(op);
    casts ||= tensor.cast.is(op);
  });
  return [returns && importUtilFunctions, globals && importMlProgram, (casts || globals) && lowerCasts].filter(
    (pass) => pass !== false,
  );
}

export function passesAfterFrontends(): Pass[] {
  return [expandLinalgExt];
}
