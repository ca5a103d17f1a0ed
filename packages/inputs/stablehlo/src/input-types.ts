// The values of `--iree-input-type` for StableHLO. They differ in what they detect; each converts the others' modules too.
import { contentsOf, quantisationOf } from '@weft/dialect-stablehlo';
import { func } from '@weft/dialect-standard';
import { walk, type InputType, type Operation, type Pass } from '@weft/ir-core';
import { flattenTuples, holdsType } from './flatten-tuples.ts';
import { legaliseQuantised } from './legalise-quantised.ts';
import { stablehloToLinalg } from './stablehlo-to-linalg.ts';

export const conversionPasses: readonly Pass[] = [flattenTuples, legaliseQuantised, stablehloToLinalg];

const NAMES = ['stablehlo', 'stablehlo_xla', 'mhlo_legacy'] as const;

function typeOf(module: Operation): (typeof NAMES)[number] | undefined {
  let [isStablehlo, isMhlo] = [false, false];
  walk(module, (op) => {
    isStablehlo ||= /^(stablehlo|chlo|mhlo|sdy|shape)\./.test(op.name) || hasOwnSignature(op);
    isMhlo ||= isWrittenAsMhlo(op);
  });
  if (!isStablehlo) return undefined;
  if (isMhlo) return 'mhlo_legacy';
  return holdsType(module, ({ kind }) => kind === 'tuple') ? 'stablehlo_xla' : 'stablehlo';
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

const MHLO = new TextEncoder().encode('mhlo.');

/** The parser reads MHLO's ops as their twins, so only the text tells them apart. An op's location is that of its name. */
function isWrittenAsMhlo({ location: { source, offset } }: Operation): boolean {
  if (!source) return false;
  const start = source.bytes[offset] === '"'.charCodeAt(0) ? offset + 1 : offset;
  return MHLO.every((byte, at) => source.bytes[start + at] === byte);
}

export const inputTypes: readonly InputType[] = NAMES.map((name) => ({
  name,
  detect: (module) => typeOf(module) === name,
  alsoConverts: NAMES,
  pipeline: () => conversionPasses,
}));
