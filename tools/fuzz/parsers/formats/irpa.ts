// IREE's parameter archives, with every tensor read.
import { readFileSync } from 'node:fs';
import { WeftError } from '@weft/module-format';
import { writeParameters } from '@weft/tensor-io';
import { BYTE_MUTATORS, EXTREME_INTEGERS, spliced } from '../byte-mutators.ts';
import type { Format, Mutator } from '../format.ts';
import { readEveryParameter, TENSORS } from '../tensor-files.ts';

const SPLATS = new URL('../../../../packages/tensor-io/fixtures/splat.irpa', import.meta.url);

/** The rest of a seed is padding. */
const SEED_SIZE = 1024;

/** The fields of the header and the first entries lie at multiples of four. */
const changeField: Mutator = (input, random) => {
  const at = 4 * random.between(0, 100);
  const value = random.chance(0.5) ? random.pick(EXTREME_INTEGERS) : BigInt(random.between(0, input.length));
  return spliced(input, at, at + 8, new Uint8Array(BigInt64Array.of(value).buffer));
};

export const format: Format = {
  extension: '.irpa',
  seeds() {
    const [own, splats] = [
      Buffer.concat(writeParameters('irpa', TENSORS), SEED_SIZE),
      readFileSync(SPLATS).subarray(0, SEED_SIZE),
    ];
    const chained = Buffer.concat([own, splats]);
    chained.writeUInt32LE(SEED_SIZE, 16);
    return [own, splats, chained];
  },
  mutators: [...BYTE_MUTATORS, ...Array<Mutator>(5).fill(changeField)],
  read: readEveryParameter,
  diagnostics: [WeftError],
};
