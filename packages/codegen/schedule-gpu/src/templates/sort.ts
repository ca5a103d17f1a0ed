// Sorts the positions of each line with a bitonic network, and then gathers the operands. Ties go to the earlier position, so it
// is stable, and a network only swaps, so the result is a permutation even if the comparison is not an order.
import { linalgExt } from '@weft/dialect-linalg';
import { dims, type Dim, type Operation } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { Body, Evaluation, type Dispatch, type Index } from '@weft/schedule-core';
import type { Plan, Template } from '../plan.ts';
import { least, powerOfTwo } from '../sizes.ts';
import { launchOf, Team } from '../team.ts';
import type { ThreadWriter } from '../thread-writer.ts';
import { Network } from './bitonic.ts';

/** Past this length, and with fewer lines than this, each round of the network is a launch of its own. */
const LONG_LINES = { length: 8192, count: 64 };

export const sort: Template = (dispatch, plan) => {
  const op = dispatch.ordered;
  if (!op || !linalgExt.sort.is(op)) return false;
  const problem = new Problem(dispatch, op);
  const { length, count } = problem;
  if (length === 0) return true;
  const isLong = typeof length === 'number' && length > LONG_LINES.length;
  return isLong && least(count) < LONG_LINES.count ? acrossGroups(problem, plan, length) : inGroups(problem, plan);
};

class Problem {
  readonly length: Dim;
  readonly lines: readonly Dim[];
  readonly count: Dim;
  /** How many elements of each line are read. */
  readonly wanted: Dim;
  readonly network: Network;

  constructor(
    readonly dispatch: Dispatch,
    readonly op: Operation,
  ) {
    const { outputs, dimension, 'weft.prefix': prefix } = linalgExt.sort.read(op);
    const shape = dispatch.shapeOf(outputs[0]);
    [this.length, this.lines] = [shape[dimension], shape.toSpliced(dimension, 1)];
    this.count = dims.product(this.lines);
    this.wanted = prefix === undefined ? this.length : dims.min(this.length, prefix);
    this.network = new Network(this.length, prefix);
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

/** A team sorts each line. */
function inGroups(problem: Problem, plan: Plan): true {
  const { dispatch, length, lines, count, wanted, network } = problem;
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
      const start = k.value(dims.mul(isShort ? team.place : team.id, length));
      const order = new Order(k, problem, line.index, memory, start);
      const round = (items: Value, visit: (item: Value) => void): void => {
        b.when(line.isInside, () => b.loop(k.value(team.lane), items, size, visit));
        b.barrier(isShort ? 'shared' : 'bindings');
      };
      round(end, (place) => order.begin(place));
      network.loop(k, ({ count, pairOf }) => round(count, (item) => order.compare(pairOf(item))));
      b.when(line.isInside, () => b.loop(k.value(team.lane), k.value(wanted), size, (place) => order.gather(place)));
    },
  });
}

/** Each round is a launch, with a thread for each comparison. */
function acrossGroups(problem: Problem, plan: Plan, length: number): true {
  const { dispatch, lines, count, wanted, network } = problem;
  const workspace = plan.workspace(dims.mul(count, 4 * length));
  type Visit = (order: Order, item: Value, k: ThreadWriter) => void;
  const add = (template: string, items: Dim, visit: Visit, rounds?: number[][]): true =>
    plan.addThreads({ template, dispatch, rounds }, dims.mul(count, items), (k, thread) => {
      const [line, item] = k.split(thread, [count, items]);
      const start = k.value(dims.mul(line, length));
      visit(new Order(k, problem, k.split(line, lines), k.pointer(workspace), start), k.value(item), k);
    });
  const compare: Visit = (order, item, k) => {
    const round = network.round(k, k.constants[0], k.constants[1]);
    k.b.when(k.b.lt(item, round.count), () => order.compare(round.pairOf(item)));
  };
  add('sortBegin', length, (order, place) => order.begin(place));
  add('sortRound', powerOfTwo(length) / 2, compare, network.list(length));
  return add('sortGather', wanted, (order, place) => order.gather(place));
}
