// Times contestants against each other. A shared machine's speed can halve from one second to the next, so they take
// many short turns, and only neighbouring turns are compared.
import { setTimeout as sleep } from 'node:timers/promises';
import { WeftError, type Tensor } from '@weft/module-format';
import type { EngineName, InputSpec, Job, Stint } from './contestants/protocol.ts';
import { isBusy, type Contestant, type Host } from './hosts/host.ts';
import { median } from './median.ts';

export interface Entrant extends Job {
  readonly engine: EngineName;
}

export interface Schedule {
  /** Long enough for V8 to have optimised either engine's code. */
  readonly warmUp: Stint;
  readonly turn: Stint;
  readonly turns: number;
}

/** How two results differ, if by too much. */
export type Judge = (actual: Tensor, expected: Tensor) => string | undefined;

/** A contestant's median time for a call, in milliseconds, in each of its turns. */
export type Times = readonly number[];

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

/** Has each make its first call on these inputs, and throws unless their results agree with the last one's. */
export async function beginAlike(
  contestants: readonly Contestant[],
  inputs: readonly InputSpec[],
  judge: Judge,
): Promise<void> {
  for (const contestant of contestants) await contestant.begin(inputs);
  await checkAlike(contestants, judge);
}

/**
 * Throws unless their latest results agree with the last one's. It is needed after the turns too: a first call replays
 * no plan, reads no cache that an earlier call left, and runs code that V8 has yet to optimise.
 */
export async function checkAlike(contestants: readonly Contestant[], judge: Judge): Promise<void> {
  const results: Tensor[] = [];
  for (const contestant of contestants) results.push(await contestant.result());
  for (const result of results.slice(0, -1)) {
    const difference = judge(result, results[results.length - 1]);
    if (difference) throw new WeftError(`the results disagree: ${difference}`);
  }
}

/** The times of each contestant. The order reverses from turn to turn, so that a drift favours none. */
export async function takeTurns(contestants: readonly Timed[], schedule: Schedule): Promise<Times[]> {
  for (const contestant of contestants) await contestant.time(schedule.warmUp);
  const lanes = contestants.map((contestant) => ({ contestant, times: [] as number[] }));
  for (let turn = 0; turn < schedule.turns; turn++) {
    for (const { contestant, times } of turn % 2 === 0 ? lanes : lanes.toReversed()) {
      await settle(contestants);
      times.push(await contestant.time(schedule.turn));
    }
  }
  return lanes.map(({ times }) => times);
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

/** How many times as long the first takes as the second: the median over their neighbouring turns. */
export function ratioOf(first: Times, second: Times): number {
  return median(first.map((time, turn) => time / second[turn]));
}
