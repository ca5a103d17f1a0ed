// Removes the reshapes that keep two kernels from being one, by splitting the loops on both sides into the axes that they
// have in common. A kernel is split as a whole, so nothing that is fused comes apart, and the reshapes end up between
// kernels, where they cost nothing. Schedules merge the loops again wherever memory allows.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest, type Access } from '@weft/dialect-linalg';
import { Builder, removeDeadCode, ShapeAnalysis } from '@weft/ir-core';
import type { Block, Capabilities, Operation, Pass, Value } from '@weft/ir-core';
import { hasPower } from '../attention/chain.ts';
import type { DispatchGroup } from '../dispatch/dispatch-group.ts';
import { groupOps } from '../dispatch/group-ops.ts';
import { hostBlocks } from '../host-blocks.ts';
import { buildReshape, shapedOf } from '../views.ts';
import { labelsFor, leavesOf, regroup, sizeOf, type Axis, type Labels } from './axes.ts';
import { fuseAmong } from './fuse-elementwise.ts';
import { Views } from './hoist-views.ts';
import { splitNest } from './split-nest.ts';

export function splitLoops({ maxBindings }: Capabilities): Pass {
  return {
    name: 'weft-split-loops',
    summary: 'Splits the loops around a reshape, where that lets the operations on its two sides share a kernel.',
    run(module) {
      const shapes = new ShapeAnalysis();
      let hasChanged = false;
      for (const block of hostBlocks(module)) {
        const joints = jointsIn(block);
        if (joints.length === 0) continue;
        const labeller = new Labeller(block, shapes, maxBindings);
        for (const joint of joints) labeller.join(joint);
        const splits = new Map(labeller.splits());
        if (splits.size === 0) continue;

        const ops = block.operations;
        const untouched = new Set(ops.filter((op) => !labeller.has(op)));
        for (const op of ops) if (splits.has(op)) split(op, splits.get(op) as Labels, shapes);
        for (const op of block.operations.reverse()) if (flowTensor.reshape.is(op) && !op.result.isUsed) op.erase();
        fuseAmong(
          block.operations.filter((op) => !untouched.has(op)),
          shapes,
          maxBindings,
        );
        hasChanged = true;
      }
      if (hasChanged) removeDeadCode(module);
    },
  };
}

/** A reshape between two generics, of which the second reads each element once. */
interface Joint {
  readonly producer: LoopNest;
  readonly reader: LoopNest;
  readonly read: Access;
}

/** Each such reshape with its first reader, in the order of those. */
function jointsIn(block: Block): Joint[] {
  const joints = new Map<Value, Joint>();
  for (let op = block.first; op; op = op.next) {
    if (!linalg.generic.is(op)) continue;
    op.operands.forEach((value, at) => {
      const source = flowTensor.reshape.is(value.definingOp) ? value.definingOp?.operands[0] : undefined;
      if (!source?.hasOneUse || source.definingOp?.block !== block || joints.has(value)) return;
      const [producer, reader] = [LoopNest.of(source.definingOp), LoopNest.of(op) as LoopNest];
      const read = reader.inputs.at(at);
      if (producer && read?.map.isPermutation) joints.set(value, { producer, reader, read });
    });
  }
  return [...joints.values()];
}

/** Names the loops of kernels. Within one, the loops at the same position are the same. */
class Labeller {
  private readonly groups = new Map<Operation | undefined, DispatchGroup>();
  private readonly labels = new Map<DispatchGroup, Labels>();
  /** The axes that some kernel needs whole. */
  private readonly fixed = new Set<Axis>();

  constructor(
    block: Block,
    private readonly shapes: ShapeAnalysis,
    maxBindings: number,
  ) {
    for (const { group } of groupOps(block, shapes, maxBindings))
      for (const op of group.ops) this.groups.set(op, group);
  }

  /** Gives the reader's kernel the axes of the producer's, if the two could then be one. */
  join({ producer, reader, read }: Joint): void {
    const [before, after] = [producer, reader].map(({ op }) => this.groups.get(op) as DispatchGroup);
    const canShare =
      after.kind === 'elementwise' ||
      (after.kind !== 'contraction' && before.kind === 'elementwise') ||
      (after.kind === 'rows' && (before.kind === 'rows' || (reader.isParallel && !reader.isCopy)));
    if (!canShare || this.labels.has(after)) return;

    const known = this.labels.get(before) ?? [];
    const own = labelsFor(this.shapes.shapeOf(producer.op.result));
    const written = own.map((fresh, at) => (known[at] && sizeOf(known[at]) === sizeOf(fresh) ? known[at] : fresh));
    if (written.length >= known.length) this.assign(before, written);
    const trial = regroup(
      written.map((axes) => leavesOf(axes).map(({ size }) => ({ size }))),
      this.shapes.shapeOf(read.value),
      () => true,
    );
    const loopsOf = (labels: Labels): Labels => read.map.inverse().positions.map((axis) => labels[axis]);
    if (!trial || loopsOf(trial).some((axes, at) => axes.length > 1 && !this.canSplit(after, at))) return;
    const labels = regroup(written, this.shapes.shapeOf(read.value), (axis) => !this.fixed.has(axis));
    if (labels) this.assign(after, loopsOf(labels));
  }

  has(op: Operation): boolean {
    const group = this.groups.get(op);
    return group !== undefined && this.labels.has(group);
  }

  /** The generics with a loop to split, and the axes of all their loops. */
  *splits(): Generator<[Operation, Labels]> {
    for (const [group, labels] of this.labels) {
      for (const nest of nestsOf(group)) {
        const shared = group.kind === 'rows' ? nest.loopCount : nest.parallelCount;
        const loops = labelsFor(nest.extents(this.shapes)).map((fresh, at) =>
          at < shared && labels[at] && sizeOf(labels[at]) === sizeOf(fresh) ? leavesOf(labels[at]) : fresh,
        );
        if (loops.some((axes) => axes.length > 1)) yield [nest.op, loops];
      }
    }
  }

  private assign(group: DispatchGroup, labels: Labels): void {
    this.labels.set(group, labels);
    labels.forEach((axes, at) => {
      if (!this.canSplit(group, at)) for (const axis of leavesOf(axes)) this.fixed.add(axis);
    });
  }

  /** Schedules rely on the loops of a window, on the columns of a product, and on attention's having one set of axes. */
  private canSplit(group: DispatchGroup, position: number): boolean {
    const isSoftmax = (other?: DispatchGroup): boolean => other?.kind === 'rows' && nestsOf(other).some(hasPower);
    if (group.kind === 'closed' || isSoftmax(group)) return false;
    return nestsOf(group).every((nest) => {
      const isInFormula = ({ map }: Access): boolean => !map.isProjectedPermutation && map.usedLoops.has(position);
      if (nest.isParallel) return true;
      const readsSoftmax = nest.inputs.some(({ value }) => isSoftmax(this.groups.get(value.definingOp)));
      const isColumn = group.kind === 'contraction' && position === nest.parallelCount - 1;
      return !readsSoftmax && !isColumn && !nest.inputs.some(isInFormula);
    });
  }
}

function nestsOf({ ops }: DispatchGroup): LoopNest[] {
  return [...ops].flatMap((op) => LoopNest.of(op) ?? []);
}

/** Replaces the generic `op`, if it can, by one with a loop for each of the axes, between reshapes. */
function split(op: Operation, loops: Labels, shapes: ShapeAnalysis): void {
  const builder = Builder.before(op);
  const views = new Views(builder, shapes);
  const results = splitNest(builder, shapes, LoopNest.of(op) as LoopNest, loops, (value, shape) =>
    views.reshape(value, shape),
  );
  if (!results) return;
  op.results.forEach((result, at) => {
    for (const { user } of result.uses) {
      if (flowTensor.reshape.is(user))
        user.replaceWith([buildReshape(Builder.before(user), shapes, results[at], shapedOf(shapes, user.result))]);
    }
  });
  op.replaceWith(results.map((result, at) => buildReshape(builder, shapes, result, shapedOf(shapes, op.results[at]))));
}
