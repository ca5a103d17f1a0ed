// Sorts a block's ops into groups, one for each kernel, in one forward sweep.
//
// Groups run in the order of their first ops. An op may join a group only if everything else that it needs comes from
// earlier groups, so no cycle can form, and the only producer worth trying is the latest.
import { linalg, linalgExt, LoopNest, scatter } from '@weft/dialect-linalg';
import { cfAssert, tensor, weftAssert } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import {
  capturedValues,
  type Block,
  type OpDefinition,
  type Operation,
  type ShapeAnalysis,
  type Value,
} from '@weft/ir-core';
import { DispatchGroup } from './dispatch-group.ts';

const NEEDS_KERNEL = new Set<OpDefinition>([
  linalg.generic,
  linalgExt.sort,
  linalgExt.scan,
  scatter,
  tensor.insertSlice,
]);

export function needsKernel(op: Operation): boolean {
  return NEEDS_KERNEL.has(op.definition);
}

/** Whether it is a side effect or control flow. */
export function isBarrier(op: Operation): boolean {
  return !op.has('pure') && !needsKernel(op) && !util.load.is(op) && !tensor.pad.is(op);
}

export interface Grouping {
  readonly group: DispatchGroup;
  /** Checks that stand between the group's ops, and so must move ahead of it. */
  readonly checks: Operation[];
}

export function groupOps(block: Block, shapes: ShapeAnalysis, maxBindings: number): Grouping[] {
  const groupings: Grouping[] = [];
  /** For each value, the latest group that it depends on. */
  const levels = new Map<Value, number>();
  /** For each tensor, the latest group that reduces it whole. */
  const reducers = new Map<Value, DispatchGroup>();
  /** Groups before this one lie beyond a side effect or control flow, which nothing may move across. */
  let firstOpen = 0;

  for (let op = block.first; op; op = op.next) {
    const captured = needsKernel(op) ? capturedValues(op) : [];
    const needs = [...op.operands, ...captured];
    let level = needs.reduce((latest, value) => Math.max(latest, levels.get(value) ?? -1), -1);

    if (needsKernel(op)) {
      const nest = LoopNest.of(op);
      const reduced =
        nest && !nest.isParallel ? nest.inputs.filter(({ map }) => map.isIdentity).map(({ value }) => value) : [];
      const candidates = [groupings[level]?.group, ...reduced.map((value) => reducers.get(value))];
      const isReady = (group: DispatchGroup): boolean =>
        group.order >= firstOpen &&
        needs.every(
          (value) => (levels.get(value) ?? -1) < group.order || (group.produces(value) && !captured.includes(value)),
        );
      const current = op;
      let group = candidates.find((candidate) => candidate && isReady(candidate) && candidate.tryAdd(current));
      if (!group) {
        group = new DispatchGroup(groupings.length, op, shapes, maxBindings);
        groupings.push({ group, checks: [] });
      }
      for (const value of reduced) reducers.set(value, group);
      level = group.order;
    } else if ((cfAssert.is(op) || weftAssert.is(op)) && level < firstOpen) {
      groupings[firstOpen]?.checks.push(op);
    } else if (isBarrier(op)) {
      firstOpen = groupings.length;
    }
    for (const result of op.results) levels.set(result, level);
  }
  return groupings;
}
