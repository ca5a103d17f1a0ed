// .safetensors files, with every tensor read.
import { WeftError } from '@weft/module-format';
import { writeParameters } from '@weft/tensor-io';
import { BYTE_MUTATORS, oneOf } from '../byte-mutators.ts';
import type { Format } from '../format.ts';
import { changeJson, withinSized } from '../json-mutators.ts';
import { readEveryParameter, TENSORS } from '../tensor-files.ts';
import { TEXT_MUTATORS } from '../text-mutators.ts';

export const format: Format = {
  extension: '.safetensors',
  seeds: () => [TENSORS, TENSORS.slice(2, 3)].map((tensors) => Buffer.concat(writeParameters('safetensors', tensors))),
  mutators: [
    oneOf(BYTE_MUTATORS),
    ...[changeJson, changeJson, oneOf(TEXT_MUTATORS)].map((each) => withinSized(0, 8, each)),
  ],
  read: readEveryParameter,
  diagnostics: [WeftError],
};
