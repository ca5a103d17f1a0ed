// Seeded random programs, compiled against interpreted. WEFT_SEEDS=1000 runs that many; WEFT_SEEDS=700-750, those.
import { readModule, type Tensor } from '@weft/module-format';
import { expect, test } from 'vitest';
import { sampleOtherTargets } from '../test/other-targets.ts';
import { compiled, differences, interpreted } from '../test/random-graphs/differences.ts';
import { programText, randomProgram } from '../test/random-graphs/random-program.ts';
import { createSession, type ModelOptions } from './index.ts';

const [last, first = 1] = (process.env.WEFT_SEEDS ?? '160').split('-').map(Number).reverse();

/** Seeds take these in turn. Starting threads costs more than most programs do, so fewer use them. */
const CONFIGURATIONS: readonly ModelOptions[] = [
  { threads: 2, parallelThreshold: 0 },
  { threads: 1, inline: true, relaxedSimd: false },
  { threads: 1, inline: true, flags: ['--iree-opt-const-eval=false'] },
  { threads: 1, inline: true },
];

test.each(Array.from({ length: last - first + 1 }, (_, at) => first + at))('program %i', async (seed) => {
  const program = randomProgram(seed);
  const expected = await interpreted(program);
  const { flags = [], ...options } = CONFIGURATIONS[seed % CONFIGURATIONS.length];
  for (const target of seed % 5 === 0 ? ['vmvx', 'wasm'] : ['wasm']) {
    const targetFlags = [...flags, '--verify', `--iree-hal-target-backends=${target}`];
    const actual = await compiled(program, { ...options, poison: true, flags: targetFlags });
    expect(differences(program, actual, expected), `on ${target}:\n${programText(program)}`).toEqual([]);
  }
  const check = (actual: Tensor[][]) =>
    expect(differences(program, actual, expected), programText(program)).toEqual([]);
  await sampleOtherTargets(programText(program), program.calls, check, flags);
});

/** The manifest, which has a checksum of each segment, without the source lines of its dispatches. */
async function contentsOf(module: Uint8Array): Promise<string> {
  const { targets } = await readModule(module);
  return JSON.stringify(targets, (key, value: unknown) => (key === 'line' ? undefined : value));
}

test.each(['input', 'global-optimization', 'dispatch-creation', 'flow'])(
  'stopping at %s and resuming gives the same module, but for its source lines',
  async (phase) => {
    for (let seed = 1; seed <= 5; seed++) {
      const source = programText(randomProgram(seed));
      const stopped = await createSession([`--compile-to=${phase}`]).compile(source);
      const resumed = await createSession([`--compile-from=${phase}`]).compile(stopped);
      expect(await contentsOf(resumed), source).toBe(await contentsOf(await createSession().compile(source)));
    }
  },
);

test('results do not depend on the number of threads', async () => {
  for (let seed = 1; seed <= 8; seed++) {
    const program = randomProgram(seed);
    const shared = await compiled(program, { threads: 3, parallelThreshold: 0 });
    expect(shared, programText(program)).toEqual(await compiled(program, { threads: 1, inline: true }));
  }
});
