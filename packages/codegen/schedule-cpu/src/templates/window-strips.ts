// Depthwise convolution and pooling with the channels last. One step computes a strip of neighbouring results for one
// vector of channels, so each pixel and each weight that it loads serves several of them.
import { linalg, type Access, type LoopNest } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import type { KernelBuilder, Value } from '@weft/kernel-ir';
import { constantElement, Evaluation, monoidsOf, pointwiseLoops, storageOf, SUM_BLOCK } from '@weft/schedule-core';
import type { Index, KernelWriter } from '@weft/schedule-core';
import type { CpuCapabilities } from '../capabilities.ts';
import { range } from '../contraction/factor.ts';
import { slidingWindow, type SlidingWindow } from '../sliding.ts';
import { forEachIndex, forEachItem, startAt, vectorAt } from '../loops.ts';
import type { Template } from '../template.ts';

/** A strip, the weights of a few taps, a pixel and a product fill 15 registers. */
const LONGEST_STRIP = 8;
const MOST_TAPS_AT_ONCE = 5;
/** A row of taps is unrolled. */
const MOST_TAPS_ACROSS = 32;

interface Strips {
  readonly nest: LoopNest;
  readonly image: Access;
  readonly window: SlidingWindow;
  /** The loops down and across the results. The first may be absent. */
  readonly places: readonly number[];
  readonly cpu: CpuCapabilities;
}

export const windowStrips: Template = (dispatch, cpu) => {
  const [nest, ...others] = dispatch.nests.filter(({ isParallel }) => !isParallel);
  const image = nest && others.length === 0 ? nest.inputs.find(({ map }) => !map.isProjectedPermutation) : undefined;
  if (!image || nest.outputs.length > 1 || !linalg.fill.is(nest.outputs[0].value.definingOp)) return undefined;
  const extents = dispatch.extentsOf(nest);
  const loops = range(nest.loopCount).filter((loop) => extents[loop] !== 1);
  const parallel = loops.filter((loop) => loop < nest.parallelCount);
  const [places, channel] = [parallel.slice(-3, -1), parallel[parallel.length - 1]];
  const window = slidingWindow(dispatch, nest, image, places);
  if (window?.byLoop[channel] !== 1 || !dims.isAtMost(cpu.lanes, extents[channel])) return undefined;
  const { down, across } = window;
  const along = places[places.length - 1];
  const isAlike =
    nest.inputs.every((input) => input === image || (input.value !== image.value && !input.map.usedLoops.has(along))) &&
    !nest.op.body.operations.some((op) => linalg.indexOp.is(op));
  const isWindow = loops.slice(parallel.length).every((loop) => loop === down.tapLoop || loop === across.tapLoop);
  const isSmall = across.taps <= MOST_TAPS_ACROSS && down.taps * across.taps <= 2 * SUM_BLOCK;
  const survey = isAlike && isWindow && isSmall && monoidsOf(nest) ? pointwiseLoops(dispatch)?.survey : undefined;
  if (!survey || survey.isWide) return undefined;

  const length = stripLength(across.results);
  const grid = extents
    .slice(0, nest.parallelCount)
    .with(along, dims.ceilDiv(across.results, length))
    .with(channel, dims.ceilDiv(extents[channel], cpu.lanes));
  const strips = { nest, image, window, places, cpu };
  return {
    items: dims.product(grid),
    itemCost: dims.mul(length * cpu.lanes, survey.cost),
    write(k) {
      const cover = (write: (index: Index) => void) => (): void =>
        forEachItem(k, grid, (item) =>
          write(item.with(channel, vectorAt(k, item[channel], cpu.lanes, extents[channel]))),
        );
      k.b.when(
        k.b.ge(k.value(across.results), length),
        cover((index) =>
          writeStrip(k, strips, index.with(along, startAt(k, index[along], length, across.results)), length),
        ),
        cover((index) => forEachIndex(k, [across.results], ([x]) => writeStrip(k, strips, index.with(along, x), 1))),
      );
    },
  };
};

/** The last strip moves back to end with its row, so they are made as even as they can be. */
function stripLength(results: Dim): number {
  if (typeof results !== 'number') return LONGEST_STRIP - 1;
  return Math.max(Math.ceil(results / Math.ceil(results / LONGEST_STRIP)) || 0, 1);
}

/** Computes and stores `length` results, from the one at `first` on. */
function writeStrip(k: KernelWriter, strips: Strips, first: Index, length: number): void {
  const [{ b }, { nest, image, window, places, cpu }] = [k, strips];
  const { down, across } = window;
  const along = places[places.length - 1];
  const indices = range(length).map((at) => first.with(along, dims.add(first[along], at)));
  const pointAt = (result: number, tapDown: Dim, tapAcross: Dim): Index =>
    range(nest.loopCount).map(
      (loop) => indices[result][loop] ?? (loop === down.tapLoop ? tapDown : loop === across.tapLoop ? tapAcross : 0),
    );
  const accumulate = (evaluation: Evaluation, point: Index, pixel: Value, total: Value): Value => {
    const [next] = evaluation.nested().define(image.value, image.map.apply(point), pixel).step(nest, point, [total]);
    return cpu.fusesMultiplyAdds ? fused(b, next, total) : next;
  };
  const filler = window.filler && b.splat(constantElement(b, window.filler, storageOf(image.value)), cpu.lanes);

  // Rows of padding give the same to all the results. They are not skipped: a weight may be infinite.
  const evaluation = new Evaluation(k);
  const top = dims.add(dims.mul(places.length > 1 ? first[places[0]] : 0, down.stride), down.first);
  const [begin, end] = [0, down.size].map((edge, side) => {
    const taps = k.value(dims.ceilDiv(dims.sub(edge, top), down.dilation));
    return filler ? b.min(b.max(taps, 0), down.taps) : b.index(side * down.taps);
  });
  const inside = b.sub(end, begin);
  const initial = b.splat(evaluation.element(nest.outputs[0].value, first), cpu.lanes);
  const [outside] = b.for(inside, down.taps, 1, [initial], (count, above) => {
    const nth = b.sub(count, inside);
    const row = k.counter(b.select(b.lt(nth, begin), nth, count), down.taps);
    return b.for(0, across.taps, 1, above, (tap, [total]) => [
      filler ? accumulate(evaluation, pointAt(0, row, k.counter(tap, across.taps)), filler, total) : total,
    ]);
  });

  const left = dims.add(dims.mul(first[along], across.stride), across.first);
  const corner = dims.weightedSum(first, window.byLoop.slice(0, first.length), dims.mul(top, down.pitch));
  const starts = indices.map(() => outside);
  const totals = b.forWithExits(begin, end, 1, starts, (tapDown, carried, exitIf) => {
    const [row, inRow, totals] = [k.counter(tapDown, down.taps), evaluation.nested(), [...carried]];
    const start = dims.sum([window.view.offset, corner, dims.product([row, down.dilation, down.pitch])]);
    let [fences, free] = [0, 0];
    // This exit is never taken. It keeps V8 from doing all the loads first, and then spilling.
    const fence = (weights: number): void => {
      if (free > 0) return;
      if (fences++ > 0) exitIf(b.eq(tapDown, -fences), [...totals]);
      free = cpu.registers - length - weights - 1;
    };
    for (const taps of tapGroups(across.taps)) {
      const weights = nest.inputs.filter((input) => input !== image);
      free = 0;
      fence(taps.length * weights.length);
      for (const { value, map } of weights)
        for (const tap of taps) inRow.element(value, map.apply(pointAt(0, row, tap)));
      for (const [column, readers] of readersByColumn(window, length, taps)) {
        fence(taps.length * weights.length);
        free--;
        const x = dims.add(left, column);
        const add = (pixel: Value): Value[] =>
          readers.map(({ result, tap }) => accumulate(inRow, pointAt(result, row, tap), pixel, totals[result]));
        const load = (): Value[] => add(k.load({ ...window.view, offset: start, strides: [across.pitch] }, [x]));
        const sums =
          filler && mayBePadding(window, length, column)
            ? b.if(b.apply('ltU', k.value(x), k.value(across.size)), load, () => add(filler))
            : load();
        readers.forEach(({ result }, at) => (totals[result] = sums[at]));
      }
    }
    return totals;
  });
  indices.forEach((index, at) => evaluation.define(nest.op.result, index, totals[at]).storeOutputs(index));
}

/** `next` as one multiply-add, if it adds a product to `total`. */
function fused(b: KernelBuilder, next: Value, total: Value): Value {
  const [term, ...others] = next.op === 'add' ? next.operands.filter((operand) => operand !== total) : [];
  return term?.op === 'mul' && others.length === 0 ? b.mulAdd(term.operands[0], term.operands[1], total) : next;
}

function tapGroups(taps: number): number[][] {
  const size = Math.ceil(taps / Math.ceil(taps / MOST_TAPS_AT_ONCE));
  return range(Math.ceil(taps / size)).map((group) => range(taps).slice(group * size, (group + 1) * size));
}

/** For each pixel, counted from the strip's first, the results that read it and with which of `taps`. */
function readersByColumn({ across }: SlidingWindow, length: number, taps: readonly number[]) {
  const readers = new Map<number, { result: number; tap: number }[]>();
  for (const result of range(length)) {
    for (const tap of taps) {
      const column = result * across.stride + tap * across.dilation;
      readers.set(column, [...(readers.get(column) ?? []), { result, tap }]);
    }
  }
  return [...readers].sort(([one], [other]) => one - other);
}

/** Whether that pixel of the first or the last strip may be outside the image. */
function mayBePadding({ across }: SlidingWindow, length: number, column: number): boolean {
  const earliest = dims.add(across.first, column);
  const latest = dims.add(dims.mul(dims.sub(across.results, length), across.stride), earliest);
  return !dims.isAtMost(0, earliest) || !dims.isAtMost(dims.add(latest, 1), across.size);
}
