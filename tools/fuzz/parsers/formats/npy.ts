// NumPy's .npy files, as `--input=*FILE` reads them.
import { WeftError } from '@weft/module-format';
import { formatTensor, readArguments, writeNpy } from '@weft/tensor-io';
import { BYTE_MUTATORS, oneOf } from '../byte-mutators.ts';
import type { Format, Mutator } from '../format.ts';
import { withinSized } from '../json-mutators.ts';
import { TENSORS } from '../tensor-files.ts';
import { changeNumber, onText, replaceOne, TEXT_MUTATORS } from '../text-mutators.ts';

const DTYPES = ['>f4', '>i8', '>c8', '<c16', '|V2', '>V2', '|O', '<U3', '<M8[s]', '|b1', '=u2', 'f1'];

const changeField = onText((text, random) =>
  random.pick([
    text.replace('False', 'True'),
    text.replace(/(?<='descr': ')[^']*/, random.pick(DTYPES)),
    replaceOne(text, /\d+,/g, random, (size) =>
      random.pick([size, '1,', '0,', '999999999,']).repeat(random.pick([2, 40, 500])),
    ),
  ]),
);

const HEADER_MUTATORS: readonly Mutator[] = [changeField, changeField, changeNumber, oneOf(TEXT_MUTATORS)];

export const format: Format = {
  extension: '.npy',
  seeds() {
    const files = TENSORS.map(([, tensor]) => writeNpy(tensor));
    return [...files, Buffer.concat(files)];
  },
  mutators: [oneOf(BYTE_MUTATORS), ...HEADER_MUTATORS.map((mutator) => withinSized(8, 2, mutator))],
  read: async (input) => (await readArguments(['*a.npy'], [], () => input)).map((tensor) => formatTensor(tensor, 100)),
  diagnostics: [WeftError],
};
