// Pooling and depthwise convolution whose vectors run along a padded axis. Masking every tap measured two to three times
// slower than this: each item lays the few rows that it needs into scratch memory, with their padding, and reads those.
import type { Access, LoopNest } from '@weft/dialect-linalg';
import { tensor } from '@weft/dialect-standard';
import { dims, loop, type Dim } from '@weft/ir-core';
import { byteWidth, computeType } from '@weft/kernel-ir';
import {
  constantElement,
  Evaluation,
  movesForward,
  offsetAt,
  paddingOf,
  pointwiseLoops,
  rowMajor,
  storageOf,
  strideAlong,
} from '@weft/schedule-core';
import type { Index, KernelWriter, Padding, View } from '@weft/schedule-core';
import type { CpuCapabilities } from '../capabilities.ts';
import { chooseLanes, forEachIndex, forEachItem, vectorAt } from '../loops.ts';
import type { Template } from '../template.ts';

/** The results in one item. With a stride of 2 each way, what they read still fits the first cache. */
const BAND_ELEMENTS = 1024;
/** Taken for the length of a row that is known only at run time. */
const USUAL_ROW = 64;

interface PaddedInput extends Access {
  readonly padding: Padding;
  /** The sizes of the part that one item reads. */
  readonly box: readonly Dim[];
}

export const paddedWindows: Template = (dispatch, cpu) => {
  const [nest, ...others] = dispatch.nests.filter(({ isParallel }) => !isParallel);
  const pads = nest && others.length === 0 ? nest.inputs.filter(({ value }) => tensor.pad.is(value.definingOp)) : [];
  const loops = pads.length > 0 && pads.every(movesForward) ? pointwiseLoops(dispatch) : undefined;
  if (!loops) return undefined;
  const paddings = pads.map(({ value }) => paddingOf(dispatch, value) as Padding);
  const extents = dispatch.extentsOf(nest);
  const shape = extents.slice(0, nest.parallelCount);
  const isPadded = shape.map((_, position) =>
    pads.some(({ map }, at) => paddings[at].axes.some((axis) => strideAlong(map.results[axis], loop(position)) !== 0)),
  );
  if (!isPadded.at(-1) || new Set(pads.map(({ value }) => value)).size < pads.length) return undefined;

  // An item is one step of the loops before the first padded one, a band of that, and all of the rest.
  const banded = isPadded.indexOf(true);
  const row = dims.product(shape.slice(banded + 1));
  const bands = dims.ceilDiv(
    shape[banded],
    Math.ceil(BAND_ELEMENTS / (typeof row === 'number' ? row || 1 : USUAL_ROW)),
  );
  const band = dims.floorDiv(dims.sum([shape[banded], bands, -1]), dims.max(bands, 1));
  const tile = shape.map((extent, position) => (position < banded ? 1 : position === banded ? band : extent));
  const inputs = pads.map((pad, at) => ({ ...pad, padding: paddings[at], box: boxOf(pad, nest, tile, extents) }));
  const lanes = chooseLanes(cpu, tile[tile.length - 1], dims.product(extents), loops.survey.isWide);
  // Each input has a whole number of the widest vectors, so that filling it needs no tail.
  const [width, chunk] = [byteWidth('f64'), cpu.lanes * cpu.interleave];
  const lengths = inputs.map(({ box }) => dims.mul(dims.ceilDiv(dims.product(box), chunk), chunk));
  const grid = [...shape.slice(0, banded), bands];
  return {
    items: dims.mul(dims.product(grid), dims.min(row, 1)),
    itemCost: dims.product([...tile, loops.survey.cost]),
    scratch: dims.mul(dims.sum(lengths), width),
    write: (k) =>
      forEachItem(k, grid, (item) => {
        // The last band moves back to end with its axis.
        const latest = dims.sub(shape[banded], band);
        const first =
          bands === 1 ? 0 : k.counter(k.b.min(k.value(dims.mul(item[banded], band)), k.value(latest)), shape[banded]);
        const corner = extents.map((_, position) => (position === banded ? first : (item[position] ?? 0)));
        const evaluation = new Evaluation(k);
        inputs.forEach((input, at) => {
          const storage = computeType(storageOf(input.value));
          const start = dims.mul(dims.sum(lengths.slice(0, at)), width / byteWidth(storage));
          const view = rowMajor('scratch', storage, input.box, start);
          evaluation.defineStored(input.value, stage(k, cpu, input, corner, view, lengths[at]));
        });
        forEachVector(k, tile, lanes, (within) => {
          const [step, index] = [evaluation.nested(), within.map((position, axis) => dims.add(corner[axis], position))];
          step.element(nest.op.result, index);
          step.storeOutputs(index);
        });
      }),
  };
};

function boxOf({ map }: Access, nest: LoopNest, tile: readonly Dim[], extents: readonly Dim[]): Dim[] {
  const last = [...tile, ...extents.slice(nest.parallelCount)].map((extent) => dims.max(dims.sub(extent, 1), 0));
  const first = map.apply(extents.map(() => 0));
  return map.apply(last).map((position, axis) => dims.add(dims.sub(position, first[axis]), 1));
}

/** Fills `view` with the box that the loops read from `corner` on. Gives the view of it as part of the padded tensor. */
function stage(
  k: KernelWriter,
  cpu: CpuCapabilities,
  input: PaddedInput,
  corner: Index,
  view: View,
  length: Dim,
): View {
  const { b, dispatch } = k;
  const { map, box, padding } = input;
  const chunk = cpu.lanes * cpu.interleave;
  const filler = b.splat(constantElement(b, padding.filler, storageOf(input.value)), chunk);
  const memory = b.advance(view.storage, k.pointer('scratch'), k.value(view.offset));
  b.loop(0, k.value(length), chunk, (position) => b.store(view.storage, memory, position, filler));

  const start = map.apply(corner);
  const [wanted, sizes] = [padding.within(start), dispatch.shapeOf(padding.source)];
  const from = wanted.map((position, axis) => (padding.axes.includes(axis) ? dims.max(position, 0) : position));
  const present = box.map((size, axis) =>
    padding.axes.includes(axis)
      ? dims.max(dims.sub(dims.min(dims.add(wanted[axis], size), sizes[axis]), from[axis]), 0)
      : dims.min(size, sizes[axis]),
  );
  const lanes = chooseLanes(cpu, present[present.length - 1], dims.MAX_SIZE, false);
  forEachVector(k, present, lanes, (within) => {
    const index = within.map((position, axis) => dims.add(from[axis], position));
    const place = index.map((position, axis) => dims.sub(position, wanted[axis]));
    k.store(view, place, new Evaluation(k).element(padding.source, index));
  });
  return {
    ...view,
    offset: offsetAt(
      view,
      start.map((position) => dims.mul(position, -1)),
    ),
  };
}

/** Covers a shape, with vectors along its last axis if that is long enough. */
function forEachVector(k: KernelWriter, extents: readonly Dim[], lanes: number, body: (index: Index) => void): void {
  const length = extents[extents.length - 1];
  const inSteps = (size: number) => (): void =>
    forEachIndex(k, extents.with(-1, dims.ceilDiv(length, size)), (index) =>
      body(index.with(-1, vectorAt(k, index[index.length - 1], size, length))),
    );
  if (lanes === 1) inSteps(1)();
  else k.b.when(k.b.ge(k.value(length), lanes), inSteps(lanes), inSteps(1));
}
