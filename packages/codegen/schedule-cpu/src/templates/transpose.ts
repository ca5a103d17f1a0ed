// Elementwise work that reads an operand across its rows. Square tiles of it are loaded and transposed in registers.
import { dims, type Dim } from '@weft/ir-core';
import { Survey, type Touch } from '../dispatch/survey.ts';
import { strideAlong, type Index } from '../dispatch/views.ts';
import { Evaluation } from '../evaluation/evaluation.ts';
import type { KernelWriter } from '../evaluation/kernel-writer.ts';
import { forEachIndex, forEachItem, MIN_LANES, startAt } from '../loops.ts';
import type { Template } from '../template.ts';
import { pointwiseLoops } from './pointwise.ts';

const TILE = MIN_LANES;

/** An item is a stack of tiles that uses up the cache lines it reads. */
const STACK = 4;

/** The body is written once for each row of a tile. In a costlier one, a gather is the lesser part. */
const MAX_COST = 64;

export const transpose: Template = (dispatch) => {
  const loops = dispatch.nests.every((nest) => nest.isParallel) ? pointwiseLoops(dispatch) : undefined;
  if (!loops || !dims.isAtMost(loops.survey.cost, MAX_COST)) return undefined;
  const { extents, probes, expand, survey } = loops;
  const column = extents.length - 1;
  const isCrosswise = ({ view, offset }: Touch, row: number): boolean => {
    const stride = strideAlong(offset, probes[column]);
    return (
      view !== undefined &&
      strideAlong(offset, probes[row]) === 1 &&
      stride !== undefined &&
      stride !== 0 &&
      stride !== 1
    );
  };
  const isTooShort = (axis: number): boolean => dims.isAtMost(extents[axis], TILE - 1);
  const row = extents.findIndex(
    (_, axis) => axis < column && !isTooShort(axis) && survey.reads.some((read) => isCrosswise(read, axis)),
  );
  if (row < 0 || isTooShort(column)) return undefined;

  const height = extents[row];
  const tiles = dims.ceilDiv(height, TILE);
  const grid = extents.with(row, dims.ceilDiv(tiles, STACK)).with(column, dims.ceilDiv(extents[column], TILE));

  const writeTile = (k: KernelWriter, corner: Index): void => {
    const evaluation = new Evaluation(k);
    const lanes = k.vector(corner[column], TILE);
    const offsetOf = (offset: Dim, index: Index): Dim =>
      dims.substitute(offset, (atom) => index[probes.indexOf(dims.ofAtom(atom))]);
    const rows = Array.from({ length: TILE }, (_, at) =>
      corner.with(row, dims.add(corner[row], at)).with(column, lanes),
    );
    const down = corner.with(row, k.vector(corner[row], TILE));
    for (const read of new Survey(dispatch).outputs(dispatch.outputs, expand(probes)).reads) {
      if (!read.view || !isCrosswise(read, row)) continue;
      const flat = { ...read.view, offset: 0, strides: [1] };
      const columns = rows.map((_, at) =>
        k.load(flat, [offsetOf(read.offset, down.with(column, dims.add(corner[column], at)))]),
      );
      k.b
        .transpose(columns)
        .forEach((value, at) => evaluation.defineLoad(flat, offsetOf(read.offset, rows[at]), value));
    }
    for (const index of rows) evaluation.storeOutputs(expand(index));
  };

  const writeTiles = (k: KernelWriter): void =>
    forEachItem(k, grid, (item) => {
      const left = startAt(k, item[column], TILE, extents[column]);
      const first = k.value(dims.mul(item[row], STACK));
      k.b.loop(first, k.b.min(k.b.add(first, STACK), k.value(tiles)), 1, (tile) =>
        writeTile(k, item.with(row, startAt(k, k.counter(tile, tiles), TILE, height)).with(column, left)),
      );
    });

  /** For dynamic sizes that turn out smaller than a tile. */
  const writeSingly = (k: KernelWriter): void =>
    forEachItem(k, grid, (item) => {
      const [top, left] = [dims.mul(item[row], STACK * TILE), dims.mul(item[column], TILE)];
      const sizes = [dims.min(dims.sub(height, top), STACK * TILE), dims.min(dims.sub(extents[column], left), TILE)];
      forEachIndex(k, sizes, ([down, across]) => {
        new Evaluation(k).storeOutputs(
          expand(item.with(row, dims.add(top, down)).with(column, dims.add(left, across))),
        );
      });
    });

  return {
    items: dims.product(grid),
    itemCost: dims.product([dims.min(height, STACK * TILE), TILE, survey.cost]),
    write: (k) =>
      k.b.when(
        k.b.ge(k.value(dims.min(height, extents[column])), TILE),
        () => writeTiles(k),
        () => writeSingly(k),
      ),
  };
};
