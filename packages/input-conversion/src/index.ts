// Chooses the conversions that take a module to linalg on tensors.
import { InvalidInputError, type InputType, type Operation, type Options, type Pass } from '@weft/ir-core';

/** The values of `--iree-input-type` that no plugin adds: detect the type, or convert nothing. */
export const BUILT_IN_INPUT_TYPES: readonly string[] = ['auto', 'none'];

/** The passes that convert `module`. `requested` is a built-in input type, or the name of one of `available`. */
export function inputConversionPipeline(
  module: Operation,
  requested: string,
  available: readonly InputType[],
  options: Options,
): Pass[] {
  const detected = available.filter((type) => type.detect?.(module));
  if (requested === 'auto') return detected.flatMap((type) => type.pipeline(options));

  const named = available.find(({ name }) => name === requested);
  if (detected.length > 0 && !(named && (!named.detect || detected.includes(named)))) {
    const found = detected.map(({ name }) => name).join(' and ');
    const note = 'leave the flag out, and the type is detected';
    throw new InvalidInputError(`--iree-input-type is ${requested}, but the module holds ${found}`, module.location, [
      note,
    ]);
  }
  return named ? [...named.pipeline(options)] : [];
}
