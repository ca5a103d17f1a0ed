// Rewrites attention, however a frontend spelled it, on one set of axes: the rows, and then the keys. No reshape or
// transpose is then left between its two products, so that it can become one dispatch.
import { flowTensor } from '@weft/dialect-flow';
import { LoopNest, matchContraction, type Access } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { AffineMap, Builder, loop, removeDeadCode, ShapeAnalysis } from '@weft/ir-core';
import type { Dim, Operation, Pass, Value } from '@weft/ir-core';
import { hostOps } from '../host-blocks.ts';
import { leavesOf, like, loopsAfterSplit, mapOnto, regroup, resized, type Axis, type Labels } from '../tensors/axes.ts';
import { NestComposer } from '../tensors/nest-composer.ts';
import { buildCopy, buildEmpty, buildFill, buildReshape, copyOf, isElementwise, shapedOf, splatOf } from '../views.ts';
import { findChain, type Chain } from './chain.ts';
import { moveScalesToScores } from './scales.ts';

export const recogniseAttention: Pass = {
  name: 'weft-recognise-attention',
  summary: 'Finds a product, a softmax and a product, and gives them one set of axes with no reshape between them.',
  run(module) {
    const shapes = new ShapeAnalysis();
    let hasChanged = false;
    for (const op of hostOps(module)) {
      const nest = op.block && LoopNest.of(op);
      let chain = nest && matchContraction(nest) && findChain(nest, shapes);
      if (chain && moveScalesToScores(op, shapes)) chain = findChain(LoopNest.of(op) as LoopNest, shapes);
      if (!chain || ![...chain.nests].every(([each, loops]) => loopsAfterSplit(each, loops, leavesOf(loops.flat()))))
        continue;
      new Rewriter(chain, shapes).rewrite();
      hasChanged = true;
    }
    if (hasChanged) removeDeadCode(module);
  },
};

/** A tensor, and the names of its axes. */
interface Named {
  readonly value: Value;
  readonly axes: readonly Axis[];
}

/** How many elementwise ops before an operand, such as those that make a mask, may be rewritten with it. */
const MAX_DEPTH = 8;

class Rewriter {
  private readonly last: LoopNest;
  private readonly builder: Builder;
  private readonly rewritten = new Map<Value, Named>();

  constructor(
    private readonly chain: Chain,
    private readonly shapes: ShapeAnalysis,
  ) {
    this.last = [...chain.nests.keys()][chain.nests.size - 1];
    this.builder = Builder.before(this.last.op);
  }

  rewrite(): void {
    const { chain, last, builder, shapes } = this;
    const common = [...leavesOf(chain.rows), chain.keys];
    for (const [nest, loops] of chain.nests) {
      const own = outputAxes(nest, loops);
      const axes = [...common.filter((axis) => own.includes(axis)), ...own.filter((axis) => !common.includes(axis))];
      builder.location = nest.op.location;
      this.rewritten.set(nest.op.result, { value: this.rebuild(nest, loops, axes, MAX_DEPTH), axes });
    }
    const { value, axes } = this.rewritten.get(last.op.result) as Named;
    const wanted = outputAxes(last, chain.nests.get(last) as Labels);
    const ordered = buildCopy(builder, value, mapOnto(axes, wanted), like(value, wanted));
    last.op.replaceWith([buildReshape(builder, shapes, ordered, shapedOf(shapes, last.op.result))]);
  }

  /** A copy of `nest` with a loop for each leaf of `loops`, whose result has `axes`. */
  private rebuild(nest: LoopNest, loops: Labels, axes: readonly Axis[], depth: number): Value {
    const { builder } = this;
    const order = [...axes, ...leavesOf(loops.flat()).filter((axis) => !axes.includes(axis))];
    const iterators = order.map((_, at) => (at < axes.length ? 'parallel' : 'reduction'));
    const old = loopsAfterSplit(nest, loops, order) as AffineMap;
    const extents = order.map(({ size }) => size);
    const composer = new NestComposer(builder, this.shapes, iterators, extents);
    const [filler, shaped] = [splatOf(nest.outputs[0].value), like(nest.op.result, axes)];
    const initial = filler && arith.constant.build(builder, { value: filler }).result;
    const output = composer.write({
      value: initial ? buildFill(builder, initial, shaped) : buildEmpty(builder, shaped),
      map: mapOnto(order.slice(0, axes.length), order),
    });
    const elementOf = (at: number): Value =>
      at < nest.inputs.length ? composer.read(this.accessFor(nest.inputs[at], loops, order, old, depth)) : output;
    return composer.finish(composer.inline(nest, old, elementOf)).result;
  }

  private accessFor(
    { value, map }: Access,
    loops: Labels,
    order: readonly Axis[],
    old: AffineMap,
    depth: number,
  ): Access {
    if (this.chain.inner.has(value)) {
      while (!this.rewritten.has(value)) value = (value.definingOp as Operation).operands[0];
      const named = this.rewritten.get(value) as Named;
      return { value: named.value, map: mapOnto(named.axes, order) };
    }
    const [shape, formulas] = [this.shapes.shapeOf(value), map.apply(old.results)];
    const labels = map.positions.map((position, axis) => leavesOf(loops[position] ?? [{ size: shape[axis] }]));
    const results = labels.flatMap((axes, axis): Dim[] =>
      map.positions[axis] < 0 ? [formulas[axis]] : axes.map((each) => loop(order.indexOf(each))),
    );
    return { value: this.split(value, resized(labels, shape), depth), map: AffineMap.of(order.length, results) };
  }

  /** `value` with an axis for each label. A reshape would keep its producer from fusing, so that is rewritten instead. */
  private split(value: Value, labels: Labels, depth: number): Value {
    const [nest, axes] = [LoopNest.of(value.definingOp), labels.flat()];
    const isNeeded = depth > 0 && labels.some((each) => each.length > 1) && new Set(axes).size === axes.length;
    const isLocal = nest?.op.block === this.last.op.block && (value.hasOneUse || copyOf(value));
    if (isNeeded && isLocal && nest && isElementwise(nest)) {
      const loops = nest.iterators.map((_, at) => labels[nest.outputs[0].map.positions.indexOf(at)]);
      if (loopsAfterSplit(nest, loops, axes)) return this.rebuild(nest, loops, axes, depth - 1);
    }
    const source = isNeeded ? flowTensor.reshape.match(value)?.source : undefined;
    const before = source && regroup(labels, this.shapes.shapeOf(source), () => false);
    if (before) return this.split(source, before, depth - 1);
    const sized = resized(labels, this.shapes.shapeOf(value)).flat();
    return buildReshape(this.builder, this.shapes, value, like(value, sized));
  }
}

function outputAxes({ outputs }: LoopNest, loops: Labels): Axis[] {
  return leavesOf(outputs[0].map.positions.flatMap((position) => loops[position]));
}
