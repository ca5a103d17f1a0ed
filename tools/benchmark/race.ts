// Times contestants against each other. A shared machine's speed can halve from one second to the next, so they take
// many short turns, and only neighbouring turns are compared.
import { setTimeout as sleep } from 'node:timers/promises';
import { WeftError } from '@weft/module-format';
import type { EngineName, InputSpec, Job } from './contestants/protocol.ts';
import { isBusy, type Contestant, type Host } from './hosts/host.ts';
import { alternate, beginAlike, checkAlike, type Judge, type Schedule, type Times } from './turns.ts';

export { beginAlike, checkAlike, ratioOf, type Judge, type Schedule, type Times } from './turns.ts';

export interface Entrant extends Job {
  readonly engine: EngineName;
}

/** Before each turn, the last contestant's threads get this long to stop spinning. */
const SETTLE_MS = 60;

/** One that is still busy is given that long again, up to this many times. */
const MOST_WAITS = 100;

/** What takes turns. */
export type Timed = Pick<Contestant, 'time' | 'processId'>;

async function settle(contestants: readonly Timed[]): Promise<void> {
  for (let wait = 0; wait < MOST_WAITS; wait++) {
    await sleep(SETTLE_MS);
    if (!contestants.some(({ processId }) => isBusy(processId))) return;
  }
  throw new WeftError('a contestant stays busy between its turns, and would slow the others');
}

/** Starts and loads the entrants one after another, and ends them once `use` has. */
export async function withContestants<T>(
  host: Host,
  entrants: readonly Entrant[],
  use: (contestants: readonly Contestant[]) => Promise<T>,
): Promise<T> {
  const contestants: Contestant[] = [];
  try {
    for (const { engine, ...job } of entrants) {
      contestants.push(await host.start(engine, job.location));
      await contestants[contestants.length - 1].load(job);
    }
    return await use(contestants);
  } finally {
    await Promise.all(contestants.map((contestant) => contestant.end()));
  }
}

/** The times of each contestant, whose turns begin once all the processes are quiet. */
export function takeTurns(contestants: readonly Timed[], schedule: Schedule): Promise<Times[]> {
  return alternate(contestants, schedule, () => settle(contestants));
}

/** A whole race on one set of inputs. */
export function race(
  host: Host,
  entrants: readonly Entrant[],
  inputs: readonly InputSpec[],
  judge: Judge,
  schedule: Schedule,
): Promise<Times[]> {
  return withContestants(host, entrants, async (contestants) => {
    await beginAlike(contestants, inputs, judge);
    const times = await takeTurns(contestants, schedule);
    await checkAlike(contestants, judge);
    return times;
  });
}
