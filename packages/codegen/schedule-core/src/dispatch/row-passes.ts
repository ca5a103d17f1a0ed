// Sorts the generics of a dispatch into passes along a row. A pass can use the reductions of those before it.
import type { LoopNest } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import { byteWidth, computeType, isNarrowFloat } from '@weft/kernel-ir';
import type { Dispatch, Output } from './dispatch.ts';
import { costOf, keyOf } from './survey.ts';
import { rowMajor, storageOf, type View } from './views.ts';
import { monoidsOf } from '../evaluation/reduction.ts';

/** A row that several passes need is kept in scratch memory if its body costs this much, and otherwise recomputed. */
const WORTH_KEEPING = 8;

/** One walk along a row. */
export interface RowPass {
  /** The generics that give one value for the row, and are computed before this pass. */
  readonly before: LoopNest[];
  readonly extents: readonly Dim[];
  /** Whether its reductions must take their terms in order. */
  readonly isOrdered: boolean;
  readonly reductions: LoopNest[];
  /** The rows that it writes, to results or to scratch memory. Later passes read them back. */
  readonly stores: Output[];
}

export interface RowPasses {
  readonly passes: readonly RowPass[];
  /** Bytes. */
  readonly scratch: Dim;
}

/** `rank` is the number of loops that choose a row. Without scratch memory, no row is kept but the results. */
export function planRowPasses(dispatch: Dispatch, rank: number, hasScratch = true): RowPasses {
  const stages = stagesOf(dispatch);
  const kept = hasScratch ? rowsToKeep(dispatch, rank, stages) : new Set();
  const passes = new Map<string, RowPass>();
  let waiting: LoopNest[] = [];
  const passFor = (stage: number, extents: readonly Dim[], isOrdered = false): RowPass => {
    const key = `${stage} ${isOrdered} ${keyOf(extents)}`;
    const pass = passes.get(key) ?? { before: [], extents, isOrdered, reductions: [], stores: [] };
    pass.before.push(...waiting);
    waiting = [];
    passes.set(key, pass);
    return pass;
  };

  // Rows in scratch memory start a multiple of eight bytes apart, so that any type can count the distance.
  let words: Dim = 0;
  const scratchFor = (storage: View['storage'], extents: readonly Dim[]): View => {
    const [perWord, row] = [8 / byteWidth(storage), dims.product(extents)];
    const view = rowMajor('scratch', storage, extents, dims.mul(words, perWord));
    words = dims.add(words, dims.ceilDiv(row, perWord));
    return { ...view, strides: [...Array<Dim>(rank).fill(0), ...view.strides] };
  };

  const isRowValue = (nest: LoopNest): boolean => nest.isParallel && nest.loopCount === rank;
  const stageOf = (nest: LoopNest): number => stages.get(nest) ?? 0;
  const order = (nest: LoopNest): number => 2 * stageOf(nest) + (isRowValue(nest) ? 0 : 1);
  for (const nest of dispatch.nests.toSorted((x, y) => order(x) - order(y))) {
    const extents = dispatch.extentsOf(nest).slice(rank);
    if (isRowValue(nest)) waiting.push(nest);
    else if (!nest.isParallel) passFor(stageOf(nest), extents, !monoidsOf(nest)).reductions.push(nest);
    else {
      for (const value of nest.op.results) {
        const stores = dispatch.outputs.filter((output) => output.value === value);
        if (!stores.some(canBeReadBack) && kept.has(nest))
          stores.push({ value, view: scratchFor(computeType(storageOf(value)), extents) });
        if (stores.length > 0) passFor(stageOf(nest), extents).stores.push(...stores);
      }
    }
  }
  return { passes: [...passes.values()], scratch: dims.mul(words, 8) };
}

/** A narrow float is rounded when it is stored, and every pass must see the same values: a maximum must bound its row. */
export function canBeReadBack({ view }: Output): boolean {
  return !isNarrowFloat(view.storage);
}

/** For each generic, the longest chain of reductions that it waits for. */
function stagesOf(dispatch: Dispatch): Map<LoopNest, number> {
  const stages = new Map<LoopNest, number>();
  for (const nest of dispatch.nests) {
    const waits = producersOf(dispatch, nest).map((other) => (stages.get(other) ?? 0) + (other.isParallel ? 0 : 1));
    stages.set(nest, Math.max(0, ...waits));
  }
  return stages;
}

function rowsToKeep(dispatch: Dispatch, rank: number, stages: ReadonlyMap<LoopNest, number>): Set<LoopNest> {
  const kept = new Set<LoopNest>();
  const neededIn = new Map(dispatch.nests.map((nest) => [nest, new Set<number | undefined>()]));
  for (const [nest, needs] of [...neededIn].reverse()) {
    const isRow = nest.isParallel && nest.loopCount > rank;
    const outputs = dispatch.outputs.filter(({ value }) => value.definingOp === nest.op);
    if (outputs.length > 0) needs.add(stages.get(nest));
    if (isRow && needs.size > 1 && costOf(nest.op.body) >= WORTH_KEEPING) kept.add(nest);
    const computedIn = isRow && !outputs.some(canBeReadBack) && !kept.has(nest) ? needs : [stages.get(nest)];
    for (const producer of producersOf(dispatch, nest))
      for (const stage of computedIn) neededIn.get(producer)?.add(stage);
  }
  return kept;
}

function producersOf(dispatch: Dispatch, { op }: LoopNest): LoopNest[] {
  return op.operands.flatMap((value) => dispatch.producerOf(value) ?? []);
}
