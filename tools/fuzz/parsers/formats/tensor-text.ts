// Tensors as the command line spells them: `--input=2x3xf32=...`.
import { WeftError } from '@weft/module-format';
import { formatTensor, parseTensor } from '@weft/tensor-io';
import { BYTE_MUTATORS, oneOf } from '../byte-mutators.ts';
import type { Format } from '../format.ts';
import { changeNumber, swapping, TEXT_MUTATORS } from '../text-mutators.ts';

const SEEDS = [
  '2x3xf32=[1 2 3][4 5 6]',
  '2x2xi64=1,-2,3,4',
  '4xf16=0.5',
  'f64=-1e3',
  '2x1x2xi8=[[1 2]][[3 4]]',
  '3xi1=1 0 1',
  '2x0xbf16=',
  '3xf32=nan inf -inf',
  '2x3xui32',
];

export const format: Format = {
  extension: '.txt',
  seeds: () => SEEDS.map((text) => Buffer.from(text)),
  mutators: [...TEXT_MUTATORS, changeNumber, swapping(/(?:u?i|b?f)\d+/g), oneOf(BYTE_MUTATORS)],
  read: (input) => formatTensor(parseTensor(new TextDecoder().decode(input))),
  largestBuffer: 2 ** 32,
  diagnostics: [WeftError],
};
