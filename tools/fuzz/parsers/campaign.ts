// Runs seeded mutants of one format, and gathers their faults.
import { Random } from '../random.ts';
import { type Format, loadFormat } from './format.ts';
import type { Fault, ReaderProcess } from './reader-process.ts';
import { reduce } from './reduce.ts';

export interface Finding extends Fault {
  readonly seed: number;
  readonly input: Uint8Array;
}

export interface Campaign {
  /** That of the first mutant. The next has the next. */
  readonly seed: number;
  readonly count: number;
  readonly moreSeeds?: readonly Uint8Array[];
  /** Told of the first mutant with each signature, reduced. */
  readonly onFinding: (finding: Finding) => void;
}

export type Tally = Record<'accepted' | 'refused' | 'fault', number>;

/** Text mutators take quadratic time on what an earlier one has repeated many times. */
const LARGEST_MUTATED = 19_000;

function mutantOf(format: Format, seeds: readonly Uint8Array[], random: Random): Uint8Array {
  let input = random.pick(seeds);
  for (let left = random.pick([1, 1, 1, 1, 2, 2, 3, 5]); left > 0; left--) {
    input = random.pick(format.mutators)(input, random, random.pick(seeds));
    if (input.length > LARGEST_MUTATED) break;
  }
  return format.repair && random.chance(0.9) ? format.repair(input) : input;
}

export async function runCampaign(
  name: string,
  reader: ReaderProcess,
  { seed: first, count, moreSeeds = [], onFinding }: Campaign,
): Promise<Tally> {
  const format = await loadFormat(name);
  const seeds = [...(await format.seeds()), ...moreSeeds];
  const tally: Tally = { accepted: 0, refused: 0, fault: 0 };
  const seen = new Set<string>();
  for (let seed = first; seed < first + count; seed++) {
    const input = mutantOf(format, seeds, new Random(seed));
    const outcome = await reader.read({ name, input });
    tally[outcome.kind]++;
    if (outcome.kind !== 'fault' || seen.has(outcome.signature)) continue;
    // A hang or a crash says nothing of its cause, so each is reported.
    if (!outcome.isCostly) seen.add(outcome.signature);
    const failsAlike = async (candidate: Uint8Array) => {
      const again = await reader.read({ name, input: candidate });
      return again.kind === 'fault' && again.signature === outcome.signature;
    };
    onFinding({ ...outcome, seed, input: outcome.isCostly ? input : await reduce(input, failsAlike) });
  }
  return tally;
}
