// Chooses the conversions that take a module to linalg on tensors.
import { InvalidInputError, UsageError } from '@weft/ir-core';
import type { InputType, Operation, Option, Options, Pass } from '@weft/ir-core';
import { commonPasses, passesAfterFrontends, passesBeforeFrontends } from './common-passes.ts';
import { f64Marking, typeConversionOptions, typeConversionPasses, typeConversionPipeline } from './types/flags.ts';

export { inputDialects } from './common-passes.ts';
export { typeConversionOptions };

/** Every pass of this package, to be run by name. */
export const inputConversionPasses: readonly Pass[] = [...commonPasses, ...typeConversionPasses];

/** The flags that act on every input type. */
export const inputConversionOptions: readonly Option[] = Object.values(typeConversionOptions);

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
  return [
    ...passesBeforeFrontends(module),
    ...types.flatMap((type) => type.pipeline(options)),
    ...passesAfterFrontends(module),
    ...typeConversionPipeline(options),
    ...f64Marking(module, options),
  ];
}

function typesOf(module: Operation, requested: string, available: readonly InputType[]): InputType[] {
  const detected = available.filter((type) => type.detect?.(module));
  if (requested === 'auto') return detected;

  const named = available.find(({ name }) => name === requested);
  const companions = detected.filter(({ accompanies }) => accompanies?.includes(requested));
  if (detected.length > 0 && companions.length === 0 && !(named && detected.some((type) => converts(named, type)))) {
    const found = detected.map(({ name }) => name).join(' and ');
    const note = 'leave the flag out, and the type is detected';
    throw new InvalidInputError(`--iree-input-type is ${requested}, but the module holds ${found}`, module.location, [
      note,
    ]);
  }
  return named ? [named, ...companions] : [];
}

/** A type that says nothing of what it converts is taken at its word. */
function converts(named: InputType, found: InputType): boolean {
  return named === found || (named.alsoConverts?.includes(found.name) ?? !named.detect);
}
