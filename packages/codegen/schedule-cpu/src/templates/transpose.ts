// Elementwise work that reads an operand across its rows. Square tiles of it are loaded and transposed in registers.
import { dims, type Dim } from '@weft/ir-core';
import {
  Evaluation,
  pointwiseLoops,
  strideAlong,
  Survey,
  type Index,
  type PointwiseLoops,
  type Touch,
} from '@weft/schedule-core';
import type { ItemWriter } from '../item-writer.ts';
import { forEachItem, MIN_LANES, startAt } from '../loops.ts';
import type { Template } from '../template.ts';

const TILE = MIN_LANES;

/** An item is a square block that uses up the cache lines it reads and writes. */
const BLOCK = 16;

/** The body is written once for each row of a tile. In a costlier one, a gather is the lesser part. */
const MAX_COST = 64;

/** The loops that a tile spans. The column loop is the last. */
interface Plane extends PointwiseLoops {
  readonly row: number;
  readonly column: number;
}

export const transpose: Template = (dispatch) => {
  const loops = dispatch.nests.every((nest) => nest.isParallel) ? pointwiseLoops(dispatch) : undefined;
  const plane = loops && dims.isAtMost(loops.survey.cost, MAX_COST) ? choosePlane(loops) : undefined;
  if (!plane) return undefined;
  const { extents, expand, survey, row, column } = plane;
  const grid = extents.map((extent, axis) => (axis === row || axis === column ? dims.ceilDiv(extent, BLOCK) : extent));

  /** Visits the corners of the squares of a given side in the kernel's blocks. */
  const forEachSquare = (k: ItemWriter, side: number, body: (corner: Index) => void): void => {
    const along = (axis: number, index: Index, inner: (index: Index) => void): void => {
      const [first, steps] = [k.value(dims.mul(index[axis], BLOCK / side)), dims.ceilDiv(extents[axis], side)];
      k.b.loop(first, k.b.min(k.b.add(first, BLOCK / side), k.value(steps)), 1, (step) =>
        inner(index.with(axis, startAt(k, k.counter(step, steps), side, extents[axis]))),
      );
    };
    forEachItem(k, grid, (item) => along(row, item, (strip) => along(column, strip, body)));
  };

  return {
    items: dims.product(grid),
    itemCost: dims.product([dims.min(extents[row], BLOCK), dims.min(extents[column], BLOCK), survey.cost]),
    write: (k) =>
      k.b.when(
        k.b.ge(k.value(dims.min(extents[row], extents[column])), TILE),
        () => forEachSquare(k, TILE, (corner) => writeTile(k, plane, corner)),
        () => forEachSquare(k, 1, (index) => new Evaluation(k).storeOutputs(expand(index))),
      ),
  };
};

function choosePlane(loops: PointwiseLoops): Plane | undefined {
  const { extents, survey } = loops;
  const isTooShort = (axis: number): boolean => dims.isAtMost(extents[axis], TILE - 1);
  return extents
    .slice(0, -1)
    .map((_, row) => ({ ...loops, row, column: extents.length - 1 }))
    .filter(({ row, column }) => !isTooShort(row) && !isTooShort(column))
    .find((plane) => survey.reads.some((read) => isCrosswise(read, plane)));
}

/** Whether a read is contiguous down a column, and would be a gather along a row. */
function isCrosswise({ view, offset }: Touch, { probes, row, column }: Plane): boolean {
  const [down, across] = [row, column].map((axis) => strideAlong(offset, probes[axis]));
  return view !== undefined && down === 1 && across !== undefined && across !== 0 && across !== 1;
}

function writeTile(k: ItemWriter, plane: Plane, corner: Index): void {
  const { probes, expand, row, column } = plane;
  const evaluation = new Evaluation(k);
  const linesAlong = (along: number, apart: number): Index[] => {
    const first = corner.with(along, k.vector(corner[along], TILE));
    return Array.from({ length: TILE }, (_, step) => first.with(apart, dims.add(corner[apart], step)));
  };
  const [rows, columns] = [linesAlong(column, row), linesAlong(row, column)];
  for (const read of new Survey(k.dispatch).outputs(k.dispatch.outputs, expand(probes)).reads) {
    if (!read.view || !isCrosswise(read, plane)) continue;
    const flat = { ...read.view, offset: 0, strides: [1] };
    const offsetAt = (index: Index): Dim =>
      dims.substitute(read.offset, (atom) => index[probes.indexOf(dims.ofAtom(atom))]);
    const transposed = k.b.transpose(columns.map((index) => k.load(flat, [offsetAt(index)])));
    transposed.forEach((value, at) => evaluation.defineLoad(flat, offsetAt(rows[at]), value));
  }
  for (const index of rows) evaluation.storeOutputs(expand(index));
}
