// Modules for `wasm`, which are read, loaded and called.
import { WeftError } from '@weft/module-format';
import { wasmDriver } from '@weft/runtime';
import { BYTE_MUTATORS, oneOf } from '../byte-mutators.ts';
import type { Format, Mutator } from '../format.ts';
import { changeJson } from '../json-mutators.ts';
import { loadAndCall } from '../module-calls.ts';
import { inCode, inManifest } from '../module-mutators.ts';
import { moduleSeeds } from '../module-seeds.ts';

/** A small step in an opcode or an operand often leaves the code valid. */
const nudge: Mutator = (input, random) => {
  const at = random.between(0, Math.max(input.length - 1, 0));
  return input.map((byte, index) => (index === at ? byte + random.pick([-2, -1, 1, 2, 32]) : byte));
};

const damage = oneOf(BYTE_MUTATORS);

export const format: Format = {
  extension: '.weft',
  seeds: () => moduleSeeds('wasm'),
  mutators: [
    damage,
    inManifest(damage),
    ...Array<Mutator>(5).fill(inManifest(changeJson)),
    inCode(damage),
    inCode(nudge),
    inCode(nudge),
  ],
  read: (input) => loadAndCall(input, wasmDriver),
  diagnostics: [WeftError],
};
