// The values of `--iree-input-type` for StableHLO. They differ in what they detect; each converts the others' modules too.
import { contentsOf, quantisationOf } from '@weft/dialect-stablehlo';
import { func } from '@weft/dialect-standard';
import { walk, type InputType, type Operation, type Pass } from '@weft/ir-core';
import { flattenTuples, holdsType } from './flatten-tuples.ts';
import { legaliseQuantised } from './legalise-quantised.ts';
import { stablehloToLinalg } from './stablehlo-to-linalg.ts';

export const conversionPasses: readonly Pass[] = [flattenTuples, legaliseQuantised, stablehloToLinalg];

function holdsStablehlo(module: Operation): boolean {
  let isFound = false;
  walk(module, (op) => (isFound ||= /^(stablehlo|chlo|mhlo|sdy|shape)\./.test(op.name) || hasOwnSignature(op)));
  return isFound;
}

/** A function that only passes its arguments on has no op to tell by. */
function hasOwnSignature(op: Operation): boolean {
  const fields = func.func.match(op);
  if (!fields) return false;
  return (
    fields.res_attrs.some((attributes) => 'jax.result_info' in attributes) ||
    fields.function_type.inputs.some((type) => contentsOf(type) ?? quantisationOf(type))
  );
}

function holdsTuples(module: Operation): boolean {
  return holdsType(module, ({ kind }) => kind === 'tuple');
}

const pipeline = (): readonly Pass[] => conversionPasses;

export const inputTypes: readonly InputType[] = [
  {
    name: 'stablehlo',
    detect: (module) => holdsStablehlo(module) && !holdsTuples(module),
    alsoConverts: ['stablehlo_xla'],
    pipeline,
  },
  {
    name: 'stablehlo_xla',
    detect: (module) => holdsTuples(module) && holdsStablehlo(module),
    alsoConverts: ['stablehlo'],
    pipeline,
  },
  // The parser has read its ops as their twins, so what is detected is StableHLO.
  { name: 'mhlo_legacy', alsoConverts: ['stablehlo', 'stablehlo_xla'], pipeline },
];
