// A team is the threads that share one reduction. A workgroup holds one or several.
import { dims, type Dim } from '@weft/ir-core';
import type { ArithmeticOp, Value } from '@weft/kernel-ir';
import { foldLoops } from '@weft/schedule-core';
import type { Axis, Step } from './axis.ts';
import type { GpuCapabilities } from './capabilities.ts';
import { chunks, guess, least, powerOfTwo, range } from './sizes.ts';
import { runsOf, type ThreadWriter } from './thread-writer.ts';
import { loadWords, storeWords, wordCount } from './words.ts';

type Values = readonly Value[];

/** The largest subgroup of any GPU. A workgroup that is a multiple of this has only full ones. */
const WHOLE_SUBGROUPS = 128;
const SMALLEST_SUBGROUP = 4;

/** How many values one thread combines from shared memory. Two rounds then serve 256 threads. */
const FAN_IN = 16;

/** A sweep of so few steps is written out, so that a later one over the same elements finds them in registers. */
const UNROLLED_STEPS = 4;

export interface TeamShape {
  /** A power of two. */
  readonly size: number;
  /** Whether neighbouring threads are in neighbouring teams, and not in the same one. */
  readonly isInterleaved: boolean;
}

/** How many elements repay a thread: if the GPU is likely to need it, and if it would only where dynamic sizes are small. */
const SHARE = { likely: 16, possible: 64 };

/** Where each thread may as well have a line of its own, more of them to a line help only until the GPU is full. */
export function fillingSize(lines: Dim, length: number, { busyThreads }: GpuCapabilities): number {
  const likely = Math.min(busyThreads / guess(lines), length / SHARE.likely);
  return powerOfTwo(Math.max(likely, Math.min(busyThreads / least(lines), length / SHARE.possible)));
}

/** How to launch so many teams. */
export function launchOf(
  { size, isInterleaved }: TeamShape,
  teams: Dim,
  maxThreads: number,
): { groups: Dim; threads: number } {
  const threads = isInterleaved && size > 1 ? maxThreads : Math.max(size, WHOLE_SUBGROUPS);
  return { groups: dims.ceilDiv(teams, threads / size), threads };
}

export class Team {
  /** Its number among all the teams. The last group may have some that are past the end. */
  readonly id: Dim;
  /** The thread's number in the team. */
  readonly lane: Dim;
  /** Its number in the workgroup. */
  readonly place: Dim;
  readonly size: number;
  readonly #memories = new Map<string, Value>();

  constructor(
    readonly k: ThreadWriter,
    private readonly shape: TeamShape,
  ) {
    const teams = k.threads / shape.size;
    this.size = shape.size;
    if (shape.isInterleaved) [this.lane, this.place] = k.split(k.thread, [shape.size, teams]);
    else [this.place, this.lane] = k.split(k.thread, [teams, shape.size]);
    this.id = dims.add(dims.mul(k.group, teams), this.place);
  }

  /**
   * Shares out an axis in blocks of `width`, and carries values through the blocks that fall to this thread. `sums` says which
   * of them are sums of floats. With `part`, the team takes only that one of so many shares.
   */
  sweep(
    axis: Axis,
    width: number,
    initial: Values,
    sums: readonly boolean[],
    next: (steps: readonly Step[], carried: Values) => Values,
    [part, parts]: readonly Dim[] = [0, 1],
  ): Values {
    const rounds = dims.ceilDiv(dims.ceilDiv(axis.size, width * this.size), parts);
    const round = (counter: Dim, carried: Values): Values => {
      const block = dims.add(dims.mul(dims.add(dims.mul(part, rounds), counter), this.size), this.lane);
      return runsOf(axis.block(this.k, block, width)).reduce(
        (values, run) => next(run, values).map((value, at) => this.k.b.select(run[0].isInside, value, values[at])),
        carried,
      );
    };
    if (typeof rounds === 'number' && rounds * width <= 4 * UNROLLED_STEPS && rounds <= UNROLLED_STEPS)
      return range(rounds).reduce((carried, counter) => round(counter, carried), initial);
    return foldLoops(this.k, [rounds], initial, sums, ([counter], carried) => round(counter, carried));
  }

  /** Combines each value over the team, by its own op, and gives every thread the results. The whole workgroup must call it. */
  combine(values: Values, ops: readonly ArithmeticOp[]): Values {
    if (this.size === 1) return values;
    const { b, subgroupSize, threads } = this.k;
    const hasSubgroups = subgroupSize && !this.shape.isInterleaved && threads % WHOLE_SUBGROUPS === 0;
    const together = wordCount(values) > values.length ? 2 : 4;
    return chunks([...values.keys()], together).flatMap((batch) => {
      const own = batch.map((at) => values[at]);
      const merge = (x: Values, y: Values): Values => x.map((value, at) => b.apply(ops[batch[at]], value, y[at]));
      return hasSubgroups ? this.#bySubgroups(own, merge, subgroupSize) : this.#throughMemory(own, merge);
    });
  }

  /** Shared memory with `count` records for each team, each of which holds values like these. */
  records(count: number, like: Values) {
    const { k } = this;
    const [teams, words] = [k.threads / this.size, powerOfTwo(wordCount(like))];
    const key = `${count} ${words}`;
    const memory = this.#memories.get(key) ?? k.b.shared(teams * count * words);
    this.#memories.set(key, memory);
    // Neighbouring threads have neighbouring records, or they would meet in one bank.
    const strides = this.shape.isInterleaved ? [words, teams * words] : [count * words, words];
    const start = (record: Dim): Value => k.value(dims.weightedSum([this.place, record], strides));
    return {
      put: (record: Dim, values: Values): void => storeWords(k.b, memory, start(record), values),
      get: (record: Dim): Values => loadWords(k.b, memory, start(record), like),
    };
  }

  #throughMemory(values: Values, merge: (x: Values, y: Values) => Values): Values {
    const { k, lane } = this;
    const tree = (list: readonly Values[]): Values =>
      list.length === 1 ? list[0] : tree(chunks(list, 2).map(([x, y]) => merge(x, y)));
    let [count, records] = [this.size, this.records(this.size, values)];
    records.put(lane, values);
    k.b.barrier();
    while (count > FAN_IN) {
      const [earlier, later] = [records, this.records((count /= FAN_IN), values)];
      k.b.when(k.isBelow(lane, count), () =>
        later.put(lane, tree(range(FAN_IN).map((at) => earlier.get(dims.add(dims.mul(lane, FAN_IN), at))))),
      );
      k.b.barrier();
      records = later;
    }
    const result = tree(range(count).map(records.get));
    // With more rounds, the next call's first barrier protects the last round's records.
    if (count === this.size) k.b.barrier();
    return result;
  }

  #bySubgroups(values: Values, merge: (x: Values, y: Values) => Values, subgroupSize: Value): Values {
    const { k, size } = this;
    const { b } = k;
    const [, ...partial] = b.while(
      [b.index(1), ...values],
      ([distance]) => b.lt(distance, b.min(subgroupSize, size)),
      ([distance, ...own]) => [
        b.add(distance, distance),
        ...merge(
          own,
          own.map((value) => b.exchange(value, distance)),
        ),
      ],
    );
    if (size <= SMALLEST_SUBGROUP) return partial;
    const acrossSubgroups = (): Values => {
      const [records, lane] = [this.records(size / SMALLEST_SUBGROUP, values), k.value(this.lane)];
      b.when(b.eq(b.and(lane, b.sub(subgroupSize, 1)), 0), () =>
        records.put(k.symbol(b.divU(lane, subgroupSize)), partial),
      );
      b.barrier();
      const result = b.for(1, b.divU(size, subgroupSize), 1, records.get(0), (at, carried) =>
        merge(carried, records.get(k.symbol(at))),
      );
      b.barrier();
      return result;
    };
    return b.if(b.lt(subgroupSize, size), acrossSubgroups, () => partial);
  }
}
