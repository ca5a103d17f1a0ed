// The rules of a race, which need nothing of Node's: results must agree, and only neighbouring turns are compared.
import { WeftError, type Tensor } from '@weft/module-format';
import type { InputSpec, Methods, Stint } from './contestants/protocol.ts';
import { median } from './median.ts';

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

/** Has each make its first call on these inputs, and throws unless their results agree with the last one's. */
export async function beginAlike(
  contestants: readonly Methods[],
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
export async function checkAlike(contestants: readonly Methods[], judge: Judge): Promise<void> {
  const results: Tensor[] = [];
  for (const contestant of contestants) results.push(await contestant.result());
  for (const result of results.slice(0, -1)) {
    const difference = judge(result, results[results.length - 1]);
    if (difference) throw new WeftError(`the results disagree: ${difference}`);
  }
}

/** The times of each contestant. The order reverses from turn to turn, so that a drift favours none. */
export async function alternate(
  contestants: readonly Pick<Methods, 'time'>[],
  schedule: Schedule,
  settle: () => Promise<void>,
): Promise<Times[]> {
  for (const contestant of contestants) await contestant.time(schedule.warmUp);
  const lanes = contestants.map((contestant) => ({ contestant, times: [] as number[] }));
  for (let turn = 0; turn < schedule.turns; turn++) {
    for (const { contestant, times } of turn % 2 === 0 ? lanes : lanes.toReversed()) {
      await settle();
      times.push(await contestant.time(schedule.turn));
    }
  }
  return lanes.map(({ times }) => times);
}

/** How many times as long the first takes as the second: the median over their neighbouring turns. */
export function ratioOf(first: Times, second: Times): number {
  return median(first.map((time, turn) => time / second[turn]));
}
