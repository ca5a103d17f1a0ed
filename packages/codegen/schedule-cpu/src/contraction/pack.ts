// Routines that copy a block of an operand into scratch memory, widened and in the order that it will be read.

import { i32, pointerType, type KernelBuilder, type Operand, type Routine, type Value } from '@weft/kernel-ir';
import { factorName, GROUP, loadGroups, originsAt, type Factor } from './factor.ts';

/** Which way an operand's neighbours in memory lie: along its rows or columns, or along the loops that are summed. */
export type Grain = 'lanes' | 'depth';

/** Part of an operand. Its lanes are the rows of a left operand, or the columns of a right one. */
export interface Block {
  readonly source: Value;
  readonly laneOffsets: Value;
  readonly lanes: Operand;
  readonly depthOffsets: Value;
  readonly depth: Operand;
}

export const blockParameters = [pointerType, pointerType, i32, pointerType, i32];

export function blockArguments({ source, laneOffsets, lanes, depthOffsets, depth }: Block): Operand[] {
  return [source, laneOffsets, lanes, depthOffsets, depth];
}

export function roundUp(b: KernelBuilder, size: Operand, multiple: number): Value {
  return b.mul(b.divU(b.add(size, multiple - 1), multiple), multiple);
}

/**
 * Takes a block and a destination, and writes panels of `width` lanes, each of them one step of the depth after
 * another. The lanes are rounded up to whole panels, and the depth to whole groups.
 */
export function packPanels(factor: Factor, grain: Grain, width: number): Routine {
  const { sum } = factor;
  return {
    name: `pack_${factorName(factor)}_along_${grain}_${width}`,
    parameters: [...blockParameters, pointerType],
    results: [],
    build(b, [source, laneOffsets, lanes, depthOffsets, depth, destination]) {
      const paddedLanes = roundUp(b, lanes, width);
      const paddedDepth = roundUp(b, depth, GROUP);
      const store = (lane: Value, step: Value, vectors: readonly Value[]) => {
        const within = width === GROUP ? 0 : b.remU(lane, width);
        const panel = b.advance(sum, destination, b.add(b.mul(b.sub(lane, within), paddedDepth), within));
        const place = b.advance(sum, panel, b.mul(step, width));
        vectors.forEach((vector, at) => b.store(sum, place, at * width, vector));
      };
      if (grain === 'lanes') {
        b.loop(0, depth, GROUP, (step) => {
          const origins = originsAt(b, factor, source, depthOffsets, step);
          b.loop(0, paddedLanes, GROUP, (lane) => store(lane, step, loadGroups(b, factor, origins, laneOffsets, lane)));
        });
      } else {
        b.loop(0, paddedLanes, GROUP, (lane) => {
          const origins = originsAt(b, factor, source, laneOffsets, lane);
          b.loop(0, depth, GROUP, (step) => {
            store(lane, step, b.transpose(loadGroups(b, factor, origins, depthOffsets, step)));
          });
        });
      }
      return [];
    },
  };
}

/** Takes a row's origin, the offsets along its depth, that depth and a destination. */
export function packRow(factor: Factor): Routine {
  return {
    name: `pack_${factorName(factor)}_row`,
    parameters: [pointerType, pointerType, i32, pointerType],
    results: [],
    build(b, [origin, depthOffsets, depth, destination]) {
      b.loop(0, depth, GROUP, (step) => {
        b.store(factor.sum, destination, step, loadGroups(b, factor, [origin], depthOffsets, step)[0]);
      });
      return [];
    },
  };
}
