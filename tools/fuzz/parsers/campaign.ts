// Runs seeded mutants of one format, and gathers their faults.
import { IsolatedProcess } from '../../conformance/isolated-process.ts';
import { Random, range } from '../random.ts';
import { type Format, loadFormat } from './format.ts';
import { reduce } from './reduce.ts';
import type { Fault, Job, Outcome } from './worker.ts';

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

/** By the clock, so it allows for a busy machine. */
const WATCHDOG_SECONDS = 120;

/** A message for each mutant would take a quarter of the time. */
const BATCH = 50;

type Reader = IsolatedProcess<Job, Outcome[]>;

/** Inputs are read in a second process with a 1 GB heap, so that a crash or a hang is one input's fault. */
export function createReader(nodeFlags: readonly string[] = []): Reader {
  const lost = (reason: string): Outcome[] => [{ kind: 'fault', signature: reason, details: reason, isCostly: true }];
  const NODE_OPTIONS = ['--max-old-space-size=1024', ...nodeFlags].join(' ');
  return new IsolatedProcess(new URL('./worker.ts', import.meta.url), WATCHDOG_SECONDS, lost, { NODE_OPTIONS });
}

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
  reader: Reader,
  { seed: first, count, moreSeeds = [], onFinding }: Campaign,
): Promise<Tally> {
  const format = await loadFormat(name);
  const seeds = [...(await format.seeds()), ...moreSeeds];
  const tally: Tally = { accepted: 0, refused: 0, fault: 0 };
  const seen = new Set<string>();
  for (let start = first; start < first + count; start += BATCH) {
    const inputs = range(Math.min(BATCH, first + count - start)).map((at) =>
      mutantOf(format, seeds, new Random(start + at)),
    );
    for (const [at, outcome] of (await readAll(reader, name, inputs)).entries()) {
      tally[outcome.kind]++;
      if (outcome.kind !== 'fault' || seen.has(outcome.signature)) continue;
      // A hang or a crash says nothing of its cause, so each is reported.
      if (!outcome.isCostly) seen.add(outcome.signature);
      const failsAlike = async (candidate: Uint8Array) => {
        const [again] = await readAll(reader, name, [candidate]);
        return again.kind === 'fault' && again.signature === outcome.signature;
      };
      onFinding({
        ...outcome,
        seed: start + at,
        input: outcome.isCostly ? inputs[at] : await reduce(inputs[at], failsAlike),
      });
    }
  }
  return tally;
}

/** If the process is lost, each input is read alone, to find which it was. If none was, the last is blamed for them all. */
async function readAll(reader: Reader, name: string, inputs: readonly Uint8Array[]): Promise<Outcome[]> {
  const together = await reader.run({ name, inputs });
  if (together.length === inputs.length) return together;
  const alone: Outcome[] = [];
  for (const input of inputs) alone.push(...(await reader.run({ name, inputs: [input] })));
  return alone.some(({ kind }) => kind === 'fault') ? alone : alone.with(-1, together[0]);
}
