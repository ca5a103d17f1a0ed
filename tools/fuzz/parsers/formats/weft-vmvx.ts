// Modules for `vmvx`, whose code is MLIR text. They are read, loaded and called.
import { vmvxDriver } from '@weft/driver-vmvx';
import { WeftError } from '@weft/module-format';
import { BYTE_MUTATORS, oneOf } from '../byte-mutators.ts';
import type { Format } from '../format.ts';
import { changeJson } from '../json-mutators.ts';
import { MLIR_MUTATORS } from '../mlir-mutators.ts';
import { loadAndCall } from '../module-calls.ts';
import { inCode, inManifest } from '../module-mutators.ts';
import { moduleSeeds } from '../module-seeds.ts';

const [changeManifest, changeCode] = [inManifest(changeJson), inCode(oneOf(MLIR_MUTATORS))];

export const format: Format = {
  extension: '.vmvx.weft',
  seeds: () => moduleSeeds('vmvx'),
  mutators: [oneOf(BYTE_MUTATORS), ...[changeManifest, changeCode].flatMap((mutator) => [mutator, mutator, mutator])],
  read: (input) => loadAndCall(input, vmvxDriver),
  diagnostics: [WeftError],
};
