// Lays out the constant operand of a contraction in panels, so that a micro-kernel reads it front to back.
// The contraction stays an ordinary generic, whose map for that operand becomes (..., n floordiv W, k..., n mod W).
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest, matchContraction, type Access, type Contraction } from '@weft/dialect-linalg';
import { denseValueOf, DimEmitter } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import {
  AffineMap,
  Builder,
  dims,
  f32,
  scalarAttribute,
  ShapeAnalysis,
  loop,
  loopsIn,
  removeDeadCode,
  SymbolTable,
} from '@weft/ir-core';
import type { Capabilities, Operation, Pass, TensorType, Use, Value } from '@weft/ir-core';
import { isStoredConstant } from '../globals/constant-expressions.ts';
import { functionOps, moveIntoGlobals } from '../globals/hoist-into-globals.ts';
import { buildPad, splatOf } from '../views.ts';

export function packWeights({ panelWidth: width }: Capabilities): Pass {
  return {
    name: 'weft-pack-weights',
    summary: 'Packs the constant operands of contractions into panels, in an initializer.',
    isModuleWide: true,
    run(module) {
      if (width === undefined) return;
      const symbols = new SymbolTable(module);
      /** For each constant and each layout of it, the uses that share that packed copy. */
      const sharers = new Map<unknown, Map<string, Use[]>>();
      for (const op of functionOps(module)) {
        const nest = LoopNest.of(op);
        const contraction = nest && matchContraction(nest);
        if (!nest || !contraction) continue;
        const { value: weights, map } = nest.inputs[contraction.rhs];
        const column = nest.outputs[0].map.positions.at(-1) ?? -1;
        const { shape, isStatic } = weights.tensorType;
        const stored = flowTensor.reshape.match(weights)?.source ?? weights;
        if (!isStoredConstant(stored.definingOp, symbols) || !isStatic || splatOf(stored)) continue;
        if (!contraction.n.includes(column) || !map.isProjectedPermutation || shape.includes(0)) continue;
        if (!isWorthPacking(weights.tensorType, map.positions.indexOf(column), width)) continue;

        const order = orderOf(contraction, column, nest.inputs[contraction.lhs]).filter((at) => map.usedLoops.has(at));
        const layout = { axes: order.map((at) => map.positions.indexOf(at)), panelAxis: map.positions.indexOf(column) };
        const source = util.load.match(stored)?.global ?? denseValueOf(stored) ?? stored;
        const key = JSON.stringify([shape, layout]);
        const layouts = sharers.get(source) ?? new Map<string, Use[]>();
        const uses = layouts.get(key) ?? [];
        sharers.set(source, layouts.set(key, uses));
        const use = op.uses[contraction.rhs];
        if (uses.push(use) === 1) use.set(pack(Builder.before(op), weights, layout, width));

        const panels = order.map((at) => (at === column ? dims.floorDiv(loop(at), width) : loop(at)));
        const packedMap = AffineMap.of(map.loopCount, [...panels, dims.mod(loop(column), width)]);
        linalg.generic.update(op, {
          indexing_maps: nest.accesses.map((access) => access.map).with(contraction.rhs, packedMap),
        });
      }

      const copies = [...sharers.values()].flatMap((layouts) => [...layouts.values()]);
      moveIntoGlobals(
        module,
        copies.map(([first]) => first.value),
        'packed',
      );
      for (const [{ value }, ...others] of copies) {
        for (const use of others) use.set(Builder.before(use.user).clone(value.definingOp as Operation).result);
      }
      if (copies.some((uses) => uses.length > 1)) removeDeadCode(module);
    },
  };
}

/** Narrower than half a panel along `axis`, most of the packed copy would be padding. */
export function isWorthPacking({ shape, element }: TensorType, axis: number, width: number): boolean {
  return element === f32 && 2 * shape[axis] >= width;
}

/** The axes of the weights in their packed order, and the one of them that is cut into panels. */
interface Layout {
  readonly axes: readonly number[];
  readonly panelAxis: number;
}

/** The loops from the outside in. Those that are summed follow the other operand's axes, so it is read in order too. */
function orderOf({ batch, n, k }: Contraction, column: number, other: Access): number[] {
  const axisOf = (position: number) => other.map.results.findLastIndex((result) => loopsIn(result).includes(position));
  const depth = k.toSorted((a, b) => axisOf(a) - axisOf(b));
  return [...batch, ...n.filter((position) => position !== column), column, ...depth];
}

function pack(builder: Builder, weights: Value, { axes, panelAxis }: Layout, width: number): Value {
  const low = axes.map(() => 0);
  const high = low.with(panelAxis, Number(dims.mod(-weights.tensorType.shape[panelAxis], width)));
  const source = buildPad(builder, new ShapeAnalysis(), weights, { low, high, filler: scalarAttribute(f32, 0) });
  const shape = axes.map((axis) => source.tensorType.shape[axis] / (axis === panelAxis ? width : 1));
  const reads = axes.map((_, axis) => {
    const position = loop(axes.indexOf(axis));
    return axis === panelAxis ? dims.add(dims.mul(position, width), loop(axes.length)) : position;
  });
  const input = { value: source, map: AffineMap.of(axes.length + 1, reads) };
  const output = new DimEmitter(builder).empty([...shape, width], f32);
  return LoopNest.buildParallel(builder, [input], output, (_, [element]) => element);
}
