// Routines that copy a block of an operand into scratch memory, widened and in the order that it will be read.

import { i32, pointerType, type KernelBuilder, type Operand, type Routine, type Value } from '@weft/kernel-ir';
import { factorName, forEachGroup, GROUP, originsAt, type Factor, type Table } from './factor.ts';

/** Which way an operand's neighbours in memory lie: along its rows or columns, or along the loops that are summed. */
export type Grain = 'lanes' | 'depth';

/** Part of an operand. Its lanes are the rows of a left operand, or the columns of a right one. */
export interface Block {
  readonly source: Value;
  readonly laneTable: Table;
  readonly lanes: Value;
  readonly depthTable: Table;
  readonly depth: Value;
}

/** A routine that takes a block has these parameters first. It is told the runs along its grain alone. */
export const blockParameters = [pointerType, pointerType, i32, pointerType, i32, pointerType];

export function blockArguments({ source, laneTable, lanes, depthTable, depth }: Block, grain: Grain): Value[] {
  return [
    source,
    laneTable.offsets,
    lanes,
    depthTable.offsets,
    depth,
    (grain === 'lanes' ? laneTable : depthTable).runs,
  ];
}

export function roundUp(b: KernelBuilder, size: Operand, multiple: number): Value {
  return b.mul(b.divU(b.add(size, multiple - 1), multiple), multiple);
}

/** The steps that packed panels have for a depth. If they are `paired`, each holds two. */
export function packedSteps(b: KernelBuilder, depth: Value, paired: boolean): Value {
  return paired ? b.divU(b.add(depth, 1), 2) : depth;
}

/**
 * Takes a block and a destination, and writes panels of `width` lanes, each of them one step of the depth after
 * another. The lanes are rounded up to whole panels, and the depth to whole groups. If `paired`, two steps share each word.
 */
export function packPanels(factor: Factor, grain: Grain, width: number, paired: boolean): Routine {
  const { sum } = factor;
  return {
    name: `pack_${factorName(factor)}_along_${grain}_${width}${paired ? '_paired' : ''}`,
    parameters: [...blockParameters, pointerType],
    results: [],
    build(b, [source, laneOffsets, lanes, depthOffsets, depth, runs, destination]) {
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
      if (grain === 'lanes') {
        b.loop(0, depth, GROUP, (step) => {
          const origins = originsAt(b, factor, source, depthOffsets, step);
          forEachGroup(b, factor, origins, { offsets: laneOffsets, runs }, paddedLanes, (lane, groups) =>
            store(lane, step, groups),
          );
        });
      } else {
        b.loop(0, paddedLanes, GROUP, (lane) => {
          const origins = originsAt(b, factor, source, laneOffsets, lane);
          forEachGroup(b, factor, origins, { offsets: depthOffsets, runs }, depth, (step, groups) =>
            store(lane, step, b.transpose(groups)),
          );
        });
      }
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

/** Takes a row's origin, the offsets and runs along its depth, that depth and a destination. */
export function packRow(factor: Factor): Routine {
  return {
    name: `pack_${factorName(factor)}_row`,
    parameters: [pointerType, pointerType, pointerType, i32, pointerType],
    results: [],
    build(b, [origin, offsets, runs, depth, destination]) {
      forEachGroup(b, factor, [origin], { offsets, runs }, depth, (step, [group]) =>
        b.store(factor.sum, destination, step, group),
      );
      return [];
    },
  };
}
