// NumPy's .npz archives: stored and compressed, by Weft and by NumPy, which writes ZIP64 records.
import { readFileSync } from 'node:fs';
import { WeftError } from '@weft/module-format';
import { readNpz, writeNpz } from '@weft/tensor-io';
import { BYTE_MUTATORS, EXTREME_INTEGERS, spliced } from '../byte-mutators.ts';
import type { Format, Mutator } from '../format.ts';
import { TENSORS } from '../tensor-files.ts';

const BY_NUMPY = new URL('../../../../packages/tensor-io/fixtures/zip64.npz', import.meta.url);

/** Every record starts with `PK`, and its fields lie at even distances from there. */
const changeRecord: Mutator = (input, random) => {
  const records = [
    ...Buffer.from(input)
      .toString('latin1')
      .matchAll(/PK[\cA-\cG]/g),
  ];
  const [at, width] = [(random.pick(records)?.index ?? 0) + 2 * random.between(2, 36), random.pick([2, 4, 4, 8])];
  const value = random.chance(0.5) ? random.pick(EXTREME_INTEGERS) : BigInt(random.between(0, input.length));
  return spliced(input, at, at + width, new Uint8Array(BigInt64Array.of(value).buffer, 0, width));
};

export const format: Format = {
  extension: '.npz',
  seeds: async () => [
    await writeNpz(TENSORS),
    await writeNpz(TENSORS.slice(0, 2), { compress: true }),
    readFileSync(BY_NUMPY),
  ],
  mutators: [...BYTE_MUTATORS, ...Array<Mutator>(5).fill(changeRecord)],
  read: readNpz,
  diagnostics: [WeftError],
};
