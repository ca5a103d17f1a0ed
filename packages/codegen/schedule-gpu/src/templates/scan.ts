// Running reductions. If the combiner is associative, a team cuts a long line into segments: each thread totals its own, and then
// scans it again after the totals before it. That also bounds the error of a long sum.
import { linalgExt } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import type { Value } from '@weft/kernel-ir';
import { Body, Evaluation, isAssociative, SUM_BLOCK, type Index } from '@weft/schedule-core';
import type { Template } from '../plan.ts';
import { powerOfTwo } from '../sizes.ts';
import { fillingSize, launchOf, Team } from '../team.ts';

/** One thread takes a line no longer than this, so short sums keep their order. */
const SHORT_LINE = 64;

/** What a dynamic length is taken to be. If it turns out shorter, each segment is one element. */
const DYNAMIC_LENGTH = 2048;

export const scan: Template = (dispatch, plan) => {
  const op = dispatch.ordered;
  if (!op || !linalgExt.scan.is(op)) return false;
  const { input, accumulator, dimension, inclusive } = linalgExt.scan.read(op);
  const whole = dispatch.shapeOf(input);
  const [length, lines] = [whole[dimension], whole.toSpliced(dimension, 1)];
  const [count, expected] = [dims.product(lines), typeof length === 'number' ? length : DYNAMIC_LENGTH];
  const wanted = Math.max(fillingSize(count, expected, plan.gpu), expected / SUM_BLOCK);
  const isShared = isAssociative(op.body) && expected > SHORT_LINE;
  const shape = {
    size: isShared ? powerOfTwo(wanted, plan.gpu.maxThreads) : 1,
    isInterleaved: dimension < lines.length,
  };

  plan.lengths.add(length);
  return plan.add({
    template: 'scan',
    dispatch,
    ...launchOf(shape, count, plan.gpu.maxThreads),
    write(k) {
      const [{ b }, team] = [k, new Team(k, shape)];
      const line = k.locate(team.id, lines);
      const at = (position: Value): Index => line.index.toSpliced(dimension, 0, k.counter(position, length));
      const initial = new Evaluation(k).element(accumulator, line.index);
      const read = (position: Value): Value => new Evaluation(k).element(input, at(position));
      const termAt = (position: Value): Value =>
        inclusive ? read(position) : b.select(b.eq(position, 0), initial, read(b.max(b.sub(position, 1), 0)));
      const combine = (...terms: Value[]): Value =>
        new Body(new Evaluation(k)).run(op.body, (argument) => terms[argument])[0];
      const write = (result: number, index: Index, value: Value): void => {
        for (const output of dispatch.outputs)
          if (output.value === op.results[result]) k.store(output.view, index, value);
      };

      const [end, segment]: [Value, Dim] = [k.value(length), dims.ceilDiv(length, team.size)];
      const from = k.value(dims.mul(team.lane, segment));
      const to = b.min(b.add(from, k.value(segment)), end);
      /** Gives the total of the thread's segment. */
      const run = (visit?: (position: Value, running: Value) => void): Value =>
        b.for(from, to, 1, [initial], (position, [running]) => {
          const term = termAt(position);
          const next = b.select(b.eq(position, from), term, combine(running, term));
          visit?.(position, next);
          return [next];
        })[0];

      let afterEarlier = (running: Value): Value => running;
      if (team.size > 1) {
        const [totals, lane] = [team.records(team.size, [initial]), k.value(team.lane)];
        totals.put(team.lane, [run()]);
        b.barrier();
        const [earlier] = b.for(1, lane, 1, totals.get(0), (other, [sum]) => [
          combine(sum, totals.get(k.symbol(other))[0]),
        ]);
        afterEarlier = (running) => b.select(b.eq(lane, 0), running, combine(earlier, running));
      }
      b.when(line.isInside, () => {
        const last = run((position, running) => write(0, at(position), afterEarlier(running)));
        const endsLine = b.and(b.eq(to, end), b.or(b.lt(from, to), k.isBelow(team.lane, 1)));
        b.when(endsLine, () => write(1, line.index, afterEarlier(last)));
      });
    },
  });
};
