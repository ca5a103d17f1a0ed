// Routines that copy a block of an operand into scratch memory, widened and in the order that it will be read.

import { i32, pointerType, type KernelBuilder, type Operand, type Routine, type Value } from '@weft/kernel-ir';
import { blockFrom, blockParameters, forEachGroup, originsAt, type Block, type Grain } from './block.ts';
import { factorName, GROUP, type Factor } from './factor.ts';

export function roundUp(b: KernelBuilder, size: Operand, multiple: number): Value {
  return b.mul(b.divU(b.add(size, multiple - 1), multiple), multiple);
}

/** The steps that packed panels have for a depth. If they are `paired`, each holds two. */
export function packedSteps(b: KernelBuilder, depth: Value, paired: boolean): Value {
  return paired ? b.divU(b.add(depth, 1), 2) : depth;
}

/**
 * Takes a destination and a block, and writes panels of `width` lanes, each of them one step of the depth after
 * another. The lanes are rounded up to whole panels, and the depth to whole groups. If `paired`, two steps share each word.
 */
export function packPanels(factor: Factor, grain: Grain, width: number, paired: boolean): Routine {
  const { sum } = factor;
  return {
    name: `pack_${factorName(factor)}_along_${grain}_${width}${paired ? '_paired' : ''}`,
    parameters: [pointerType, ...blockParameters(factor)],
    results: [],
    build(b, [destination, ...rest]) {
      const block = blockFrom(rest);
      const { lanes, depth } = block;
      const paddedLanes = roundUp(b, lanes, width);
      const paddedDepth = roundUp(b, packedSteps(b, depth, paired), GROUP);
      const placeOf = (lane: Value, step: Value): Value => {
        const within = width === GROUP ? 0 : b.remU(lane, width);
        const panel = b.advance(sum, destination, b.add(b.mul(b.sub(lane, within), paddedDepth), within));
        return b.advance(sum, panel, b.mul(paired ? b.divU(step, 2) : step, width));
      };
      const store = (lane: Value, step: Value, vectors: readonly Value[]) => {
        const pairAt = (at: number): Value => b.or(b.and(vectors[at], 0xffff), b.shl(vectors[at + 1], 16));
        const words = paired ? [pairAt(0), pairAt(2)] : vectors;
        words.forEach((vector, at) => b.store(sum, placeOf(lane, step), at * width, vector));
      };
      forEachSquare(b, factor, grain, { ...block, lanes: paddedLanes }, 'lanes', store);
      // An odd depth's last step has a copy of itself for a partner, which must add nothing.
      b.when(paired ? b.ne(b.and(depth, 1), 0) : b.constant('i1', 0), () =>
        b.loop(0, paddedLanes, GROUP, (lane) => {
          const place = placeOf(lane, depth);
          b.store(sum, place, 0, b.and(b.load(sum, place, 0, GROUP), 0xffff));
        }),
      );
      return [];
    },
  };
}

/**
 * The packed rows of a tile take turns, with this many steps each: a cache line, so that packing is a plain copy. It is also
 * one turn of the micro-kernel's loop. Without fused multiply-add, unrolling by 16 gains a tenth over 4.
 */
export const ROW_RUN = 16;

/** The room that each packed row takes. */
export function packedLength(b: KernelBuilder, steps: Value): Value {
  return roundUp(b, steps, ROW_RUN);
}

/** How far a step is from the start of its row, among `interleaved` packed rows. */
export function placeInRow(b: KernelBuilder, step: Value, interleaved: number): Value {
  return b.add(step, b.mul(b.and(step, -ROW_RUN), interleaved - 1));
}

/** Where a row starts, among packed rows of this `length` that are `interleaved` so many at a time. */
export function placeOfRow(b: KernelBuilder, row: Value, length: Value, interleaved: number): Value {
  const within = b.remU(row, interleaved);
  return b.add(b.mul(b.sub(row, within), length), b.mul(within, ROW_RUN));
}

/** Takes a destination and a block, and writes its lanes as packed rows, `interleaved` at a time or one after another, in whole groups. */
export function packRows(factor: Factor, grain: Grain, interleaved: number, paired: boolean): Routine {
  const { sum } = factor;
  return {
    name: `pack_${factorName(factor)}_along_${grain}_rows_${interleaved}${paired ? '_paired' : ''}`,
    parameters: [pointerType, ...blockParameters(factor)],
    results: [],
    build(b, [destination, ...rest]) {
      const block = blockFrom(rest);
      const length = packedLength(b, packedSteps(b, block.depth, paired));
      const lanes = roundUp(b, block.lanes, Math.max(interleaved, GROUP));
      const rowPitch = interleaved === 1 ? length : b.index(ROW_RUN);
      forEachSquare(b, factor, grain, { ...block, lanes }, 'depth', (lane, step, vectors) => {
        const start = interleaved <= GROUP ? b.mul(lane, length) : placeOfRow(b, lane, length, interleaved);
        const word = placeInRow(b, paired ? b.divU(step, 2) : step, interleaved);
        const place = b.advance(sum, b.advance(sum, destination, start), word);
        vectors.forEach((vector, row) =>
          paired
            ? b.store('i16', place, b.mul(rowPitch, 2 * row), b.convert(vector, 'i16'))
            : b.store(sum, place, b.mul(rowPitch, row), vector),
        );
      });
      return [];
    },
  };
}

/** Visits a block a group of lanes and a group of steps at a time, as vectors that run along `wanted`. */
function forEachSquare(
  b: KernelBuilder,
  factor: Factor,
  grain: Grain,
  block: Block,
  wanted: Grain,
  visit: (lane: Value, step: Value, vectors: readonly Value[]) => void,
): void {
  const { laneTable, lanes, depthTable, depth } = block;
  const turned = (vectors: readonly Value[]) => (grain === wanted ? vectors : b.transpose(vectors));
  if (grain === 'lanes') {
    b.loop(0, depth, GROUP, (step) => {
      const origins = originsAt(b, factor, block, depthTable, step);
      forEachGroup(b, factor, origins, laneTable, lanes, (lane, groups) => visit(lane, step, turned(groups)));
    });
  } else {
    b.loop(0, lanes, GROUP, (lane) => {
      const origins = originsAt(b, factor, block, laneTable, lane);
      forEachGroup(b, factor, origins, depthTable, depth, (step, groups) => visit(lane, step, turned(groups)));
    });
  }
}

/** Takes a destination, one of a block's lanes, and that block with the runs along its depth. */
export function packRow(factor: Factor): Routine {
  return {
    name: `pack_${factorName(factor)}_row`,
    parameters: [pointerType, i32, ...blockParameters(factor)],
    results: [],
    build(b, [destination, row, ...rest]) {
      const block = blockFrom(rest);
      const origins = originsAt(b, factor, block, block.laneTable, row, 1);
      forEachGroup(b, factor, origins, block.depthTable, block.depth, (step, [group]) =>
        b.store(factor.sum, destination, step, group),
      );
      return [];
    },
  };
}
