// Sorts the positions of each line with a bitonic network, and then gathers the operands. Ties go to the earlier position, so it
// is stable, and a network only swaps, so the result is a permutation even if the comparison is not an order. Every
// comparator puts the lesser first, which lets a line of any length be seen as padded with elements that never move.
import { linalgExt } from '@weft/dialect-linalg';
import { dims, type Dim, type Operation } from '@weft/ir-core';
import type { KernelBuilder, Operand, Value } from '@weft/kernel-ir';
import { Body, Evaluation, type Dispatch, type Index } from '@weft/schedule-core';
import type { Plan, Template } from '../plan.ts';
import { guess, powerOfTwo } from '../sizes.ts';
import { launchOf, Team } from '../team.ts';
import type { ThreadWriter } from '../thread-writer.ts';

/** Past this length, and with fewer lines than this, each round of the network is a launch of its own. */
const LONG_LINES = { length: 8192, count: 64 };

export const sort: Template = (dispatch, plan) => {
  const op = dispatch.ordered;
  if (!op || !linalgExt.sort.is(op)) return false;
  const problem = new Problem(dispatch, op);
  const { length, count, kept } = problem;
  if (length === 0) return true;
  const isLong = typeof length === 'number' && length > LONG_LINES.length && kept > LONG_LINES.length;
  return isLong && guess(count) < LONG_LINES.count ? acrossGroups(problem, plan, length) : inGroups(problem, plan);
};

class Problem {
  readonly length: Dim;
  readonly lines: readonly Dim[];
  readonly count: Dim;
  /** How many elements of each line are read, and the power of two that holds them. */
  readonly wanted: Dim;
  readonly kept: number;

  constructor(
    readonly dispatch: Dispatch,
    readonly op: Operation,
  ) {
    const { outputs, dimension, 'weft.prefix': prefix } = linalgExt.sort.read(op);
    const shape = dispatch.shapeOf(outputs[0]);
    [this.length, this.lines] = [shape[dimension], shape.toSpliced(dimension, 1)];
    this.count = dims.product(this.lines);
    this.wanted = prefix === undefined ? this.length : dims.min(this.length, prefix);
    this.kept = powerOfTwo(prefix ?? Infinity, 2 ** 30);
  }
}

/** A line's order so far: its positions, in memory from `start` on. */
class Order {
  constructor(
    private readonly k: ThreadWriter,
    private readonly problem: Problem,
    private readonly line: Index,
    private readonly memory: Value,
    private readonly start: Value,
  ) {}

  begin(place: Value): void {
    this.#put(place, place);
  }

  /** Puts two places in order, if the later one exists. */
  compare([low, high]: readonly Value[]): void {
    const { b } = this.k;
    b.when(b.lt(high, this.k.value(this.problem.length)), () => {
      const [x, y] = [this.#get(low), this.#get(high)];
      const [earlier, later] = [b.min(x, y), b.max(x, y)];
      const argument = (at: number): Value => this.#element(at >> 1, at % 2 === 0 ? later : earlier);
      const [overtakes] = new Body(new Evaluation(this.k)).run(this.problem.op.body, argument);
      this.#put(low, b.select(overtakes, later, earlier));
      this.#put(high, b.select(overtakes, earlier, later));
    });
  }

  gather(place: Value): void {
    const position = this.#get(place);
    for (const { value, view } of this.k.dispatch.outputs)
      this.k.store(view, this.#at(place), this.#element(value.index, position));
  }

  #get(place: Value): Value {
    return this.k.b.load('i32', this.memory, this.k.b.add(this.start, place));
  }

  #put(place: Value, position: Value): void {
    this.k.b.store('i32', this.memory, this.k.b.add(this.start, place), position);
  }

  #at(position: Value): Index {
    const { op, length } = this.problem;
    return this.line.toSpliced(linalgExt.sort.read(op).dimension, 0, this.k.counter(position, length));
  }

  #element(operand: number, position: Value): Value {
    return new Evaluation(this.k).element(this.problem.op.operands[operand], this.#at(position));
  }
}

/** The place of the `item`th of those that lie in runs of `run`, a power of two, which start every `pitch`. */
function spread(b: KernelBuilder, item: Value, run: Operand, pitch: Operand): Value {
  return b.add(b.mul(b.divU(item, run), pitch), b.and(item, b.sub(run, 1)));
}

/** A comparator of a round. The first round of a merge has a `mask` that mirrors, and the others one that is the stride. */
function pairOf(b: KernelBuilder, item: Value, stride: Value, mask: Value): Value[] {
  const low = b.add(item, b.and(item, b.neg(stride)));
  return [low, b.xor(low, mask)];
}

/**
 * A team sorts each line. If only its start is wanted, runs of that length are sorted, and then each round keeps the better half
 * of two runs.
 */
function inGroups(problem: Problem, plan: Plan): true {
  const { dispatch, length, lines, count, wanted, kept } = problem;
  const { maxThreads, sharedBytes } = plan.gpu;
  const isShort = typeof length === 'number' && 4 * length <= sharedBytes;
  const size = typeof length === 'number' ? powerOfTwo(length / 2, maxThreads) : maxThreads / 2;
  const shape = { size, isInterleaved: false };
  const workspace = isShort ? undefined : plan.workspace(dims.product([4, count, length]));
  return plan.add({
    template: 'sort',
    dispatch,
    ...launchOf(shape, dims.mul(count, dims.min(length, 1)), maxThreads),
    write(k) {
      const [{ b }, team, end] = [k, new Team(k, shape), k.value(length)];
      const line = k.locate(team.id, lines);
      const memory = workspace === undefined ? b.shared((k.threads / size) * Number(length)) : k.pointer(workspace);
      const order = new Order(
        k,
        problem,
        line.index,
        memory,
        k.value(dims.mul(isShort ? team.place : team.id, length)),
      );
      const round = (items: Value, visit: (item: Value) => void): void => {
        b.when(line.isInside, () => b.loop(k.value(team.lane), items, size, visit));
        b.barrier(isShort ? 'shared' : 'bindings');
      };
      const repeat = (
        first: Operand,
        goesOn: (x: Value) => Value,
        step: 'shl' | 'shr',
        body: (x: Value) => void,
      ): void =>
        void b.while(
          [b.index(first)],
          ([x]) => goesOn(x),
          ([x]) => (body(x), [b.apply(step, x, 1)]),
        );
      const halving = (first: Operand, body: (stride: Value) => void) =>
        repeat(first, (stride) => b.gt(stride, 0), 'shr', body);

      round(end, (place) => order.begin(place));
      repeat(
        1,
        (half) => b.lt(half, b.min(end, kept)),
        'shl',
        (half) =>
          halving(half, (stride) => {
            const mask = b.select(b.eq(stride, half), b.sub(b.add(half, half), 1), stride);
            round(b.shr(b.add(end, stride), 1), (item) => order.compare(pairOf(b, item, stride, mask)));
          }),
      );
      if (wanted !== length && !dims.isAtMost(length, kept)) {
        repeat(
          kept,
          (gap) => b.lt(gap, end),
          'shl',
          (gap) => {
            const pitch = b.add(gap, gap);
            const items = b.mul(b.divU(b.add(end, b.sub(gap, 1)), pitch), kept);
            round(items, (item) => {
              const low = spread(b, item, kept, pitch);
              order.compare([low, b.xor(low, b.add(gap, kept - 1))]);
            });
            halving(kept >> 1, (stride) =>
              round(b.shr(items, 1), (item) =>
                order.compare(pairOf(b, item, stride, stride).map((place) => spread(b, place, kept, pitch))),
              ),
            );
          },
        );
      }
      b.when(line.isInside, () => b.loop(k.value(team.lane), k.value(wanted), size, (place) => order.gather(place)));
    },
  });
}

function acrossGroups(problem: Problem, plan: Plan, length: number): true {
  const { dispatch, lines, count, wanted } = problem;
  const workspace = plan.workspace(dims.mul(count, 4 * length));
  const rounds: number[][] = [];
  for (let half = 1; half < length; half *= 2) {
    for (let stride = half; stride >= 1; stride /= 2) rounds.push([stride, stride === half ? 2 * half - 1 : stride]);
  }
  const add = (
    template: string,
    items: Dim,
    visit: (order: Order, item: Value, k: ThreadWriter) => void,
    repeats?: number[][],
  ) =>
    plan.addThreads({ template, dispatch, rounds: repeats }, dims.mul(count, items), (k, thread) => {
      const [line, item] = k.split(thread, [count, items]);
      visit(
        new Order(k, problem, k.split(line, lines), k.pointer(workspace), k.value(dims.mul(line, length))),
        k.value(item),
        k,
      );
    });
  add('sortBegin', length, (order, place) => order.begin(place));
  add(
    'sortRound',
    powerOfTwo(length) / 2,
    (order, item, { b, constants }) => order.compare(pairOf(b, item, constants[0], constants[1])),
    rounds,
  );
  return add('sortGather', wanted, (order, place) => order.gather(place));
}
