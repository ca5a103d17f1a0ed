// Chooses the conversions that take a module to linalg on tensors.
import { mlProgram, tensor } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import {
  InvalidInputError,
  UsageError,
  walk,
  type InputType,
  type Operation,
  type Options,
  type Pass,
} from '@weft/ir-core';
import { expandLinalgExt } from './expand-linalg-ext.ts';
import { importMlProgram } from './import-ml-program.ts';
import { importUtilFunctions } from './import-util-functions.ts';
import { lowerCasts } from './lower-casts.ts';

/** The values of `--iree-input-type` that no plugin adds: detect the type, or convert nothing. */
export const BUILT_IN_INPUT_TYPES: readonly string[] = ['auto', 'none'];

/** The passes that convert `module`. `requested` is a built-in input type, or the name of one of `available`. */
export function inputConversionPipeline(
  module: Operation,
  requested: string,
  available: readonly InputType[],
  options: Options,
): Pass[] {
  const types = typesOf(module, requested, available);
  for (const { name, ownOptions = [] } of available.filter((type) => !types.includes(type))) {
    const unused = ownOptions.find((option) => `${options.get(option)}` !== `${option.default}`);
    if (unused) throw new UsageError(`--${unused.name} applies only to ${name} input, which this is not`);
  }
  return [...commonPasses(module), ...types.flatMap((type) => type.pipeline(options)), expandLinalgExt];
}

/** Those that the module needs, of the passes for ops that any input may hold. */
function commonPasses(module: Operation): Pass[] {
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

function typesOf(module: Operation, requested: string, available: readonly InputType[]): InputType[] {
  const detected = available.filter((type) => type.detect?.(module));
  if (requested === 'auto') return detected;

  const named = available.find(({ name }) => name === requested);
  if (detected.length > 0 && !(named && (!named.detect || detected.includes(named)))) {
    const found = detected.map(({ name }) => name).join(' and ');
    const note = 'leave the flag out, and the type is detected';
    throw new InvalidInputError(`--iree-input-type is ${requested}, but the module holds ${found}`, module.location, [
      note,
    ]);
  }
  const companions = detected.filter(({ accompanies }) => accompanies?.includes(requested));
  return named ? [named, ...companions] : [];
}
