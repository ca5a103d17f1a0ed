// Wraps each group of ops in a `flow.dispatch.region`, together with copies of the views that it reads.
import { flow } from '@weft/dialect-flow';
import { linalg, LoopNest } from '@weft/dialect-linalg';
import { DimEmitter, tensor, typesOf } from '@weft/dialect-standard';
import { ancestorIn, Builder, cloneOp, isDead, removeDeadCode, ShapeAnalysis, walk } from '@weft/ir-core';
import type { Block, Capabilities, Operation, Pass, Use, Value } from '@weft/ir-core';
import { dependenciesOf, hostBlocks, hostOps } from '../host-blocks.ts';
import { dynamicSizes, shapedOf } from '../views.ts';
import { tiedUsesOf } from './dispatch-group.ts';
import { groupOps } from './group-ops.ts';
import { hoistVectors } from './hoist-vectors.ts';
import { moveAhead } from './move-ahead.ts';

export function formDispatchRegions({ maxBindings }: Capabilities): Pass {
  return {
    name: 'iree-flow-form-dispatch-regions',
    summary: 'Groups operations into dispatch regions, one for each kernel.',
    aliases: ['iree-flow-dispatch-linalg-on-tensors-pass', 'iree-dispatch-creation-form-dispatch-regions'],
    run(module) {
      const shapes = new ShapeAnalysis();
      for (const block of hostBlocks(module)) formRegions(block, shapes, maxBindings);
      removeDeadCode(module);
      for (const op of hostOps(module).reverse()) materialise(op, shapes);
      removeDeadCode(module);
    },
  };
}

function formRegions(block: Block, shapes: ShapeAnalysis, maxBindings: number): void {
  hoistVectors(block);
  // The ops that still stand after the region being formed, with their positions. A later member may need some of them.
  const ahead = new Map(block.operations.map((op, position) => [op, position]));
  let passed = block.first;
  for (const { group, checks } of groupOps(block, shapes, maxBindings)) {
    const members = [...group.ops];
    for (; passed && passed !== members[0]; passed = passed.next) ahead.delete(passed);
    for (const member of members) ahead.delete(member);
    moveAhead([...checks, ...members.flatMap(dependenciesOf).map((value) => value.definingOp)], members[0], ahead);
    passed = wrap(members, shapes);
  }
}

/** A fill, pad or strided slice that something needs in memory gets a region of its own. */
function materialise(op: Operation, shapes: ShapeAnalysis): void {
  const { block } = op;
  if (!block || !(linalg.fill.is(op) || isWindow(op)) || isDead(op)) return;
  if (isWindow(op)) return void wrap([op], shapes);
  // Each user gets a fill of its own, just in time, to update in place.
  for (const use of op.result.uses) {
    const copy = Builder.before(ancestorIn(block, use.user) ?? op).clone(op);
    use.set(copy.result);
    wrap([copy], shapes);
  }
  op.erase();
}

/** Moves `members` into a new region, which stands where the first of them did. */
function wrap(members: readonly Operation[], shapes: ShapeAnalysis): Operation {
  const inside = new Set(members);
  const escapes = ({ user }: Use): boolean => !inside.has(user);
  const results = members.flatMap((op) =>
    op.results.filter((result) => tiedUsesOf(op).length > 0 || result.uses.some(escapes)),
  );
  const outerUses = results.map((result) => result.uses.filter(escapes));

  const builder = Builder.before(members[0]);
  // The root is the op that costs most, and what a profile should point to.
  builder.location = (members.find((op) => LoopNest.of(op)?.isParallel === false) ?? members[0]).location;
  const emitter = new DimEmitter(builder);
  const resultSizes = results.flatMap((result) => dynamicSizes(emitter, shapedOf(shapes, result)));
  const body = builder.region([], (inner) => flow.ret.build(inner, { operands: results }));
  const region = flow.region.build(builder, { resultSizes }, { resultTypes: typesOf(results), regions: [body] });
  outerUses.forEach((uses, position) => uses.forEach((use) => use.set(region.results[position])));

  const copies = new Map<Value, Value>();
  const moveIn = (op: Operation): Operation => {
    const copyViews = (user: Operation): void => {
      for (const use of user.uses) {
        const source = use.value.definingOp;
        if (!source || !isView(source) || op.contains(source) || mustBeInMemory(use)) continue;
        const copy = copies.get(use.value) ?? moveIn(cloneOp(source)).result;
        copies.set(use.value, copy);
        use.set(copy);
      }
    };
    copyViews(op);
    walk(op, copyViews);
    body.entry.insert(op, body.entry.last);
    return op;
  };
  members.forEach(moveIn);
  return region;
}

/** What a kernel evaluates where it is read. */
function isView(op: Operation): boolean {
  if (op.has('constant')) return op.result.type.kind !== 'tensor';
  return tensor.empty.is(op) || linalg.fill.is(op) || isWindow(op);
}

/** A view of part of a tensor, or of more than all of it. */
function isWindow(op: Operation | undefined): boolean {
  return tensor.extractSlice.is(op) || tensor.pad.is(op);
}

/** Destinations that are updated in place, and the initial values of a reduction unless they are a fill. */
function mustBeInMemory(use: Use): boolean {
  const isInitialValue = linalg.generic.is(use.user) && use.index >= use.user.operands.length - use.user.results.length;
  return tiedUsesOf(use.user).includes(use) || (isInitialValue && isWindow(use.value.definingOp));
}
