// What the parts of the benchmark have in common.
import type { Host } from '../hosts/host.ts';
import type { Schedule } from '../race.ts';
import { formatRatio } from '../tables.ts';
import type { Catalogue, TimedModel } from './catalogue.ts';
import type { Library } from './library.ts';

export interface Setting {
  readonly library: Library;
  readonly hosts: readonly Host[];
  /** Where native contestants run. */
  readonly node: Host;
  readonly threads: readonly number[];
  readonly schedule: Schedule;
  /** How many fresh processes measure a start. */
  readonly rounds: number;
  /** Where to write the chart. Its figures are kept beside it. */
  readonly chart: string;
}

/** How a figure stands against its bar. */
export interface Verdict {
  readonly measure: string;
  readonly figure: string;
  readonly bar: Goal;
  readonly aim?: Goal;
}

export interface Goal {
  readonly text: string;
  readonly isMet: boolean;
}

export interface Part<Model extends TimedModel = TimedModel> {
  /** What a pattern is matched against: alone, or as `part/model` if it has models. */
  readonly name: string;
  readonly title: string;
  models?(catalogue: Catalogue): readonly Model[];
  /** Prints its table. */
  run(setting: Setting, models: readonly Model[]): Promise<Verdict[]>;
}

/** The verdict on a ratio that should be at least `bar`. */
export function atLeast(measure: string, ratio: number, bar: number, aim?: number): Verdict {
  const goal = (least: number) => ({ text: `${least}×`, isMet: ratio >= least });
  return { measure, figure: formatRatio(ratio), bar: goal(bar), aim: aim === undefined ? undefined : goal(aim) };
}

/** The verdict on a ratio that should be at most `bar`. */
export function atMost(measure: string, ratio: number, bar: number): Verdict {
  return { measure, figure: formatRatio(ratio), bar: { text: `at most ${bar}×`, isMet: ratio <= bar } };
}

export const geometricMean = (values: readonly number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export const describeThreads = (count: number): string => `${count} thread${count === 1 ? '' : 's'}`;
