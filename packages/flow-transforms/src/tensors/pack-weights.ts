// Lays out the constant operand of a contraction in panels, so that a micro-kernel reads it front to back.
// The contraction stays an ordinary generic, whose map for that operand becomes (..., n floordiv W, k..., n mod W).
import { linalg, LoopNest, matchContraction, type Access } from '@weft/dialect-linalg';
import { DimEmitter, scalarConstant, tensor } from '@weft/dialect-standard';
import { AffineMap, Builder, dims, f32, index, loop, SymbolTable, tensorType } from '@weft/ir-core';
import type { Pass, Value } from '@weft/ir-core';
import { isStoredConstant } from '../globals/constant-expressions.ts';
import { functionOps, moveIntoGlobals } from '../globals/hoist-into-globals.ts';
import { splatOf } from '../views.ts';

export function packWeights(width: number): Pass {
  return {
    name: 'weft-pack-weights',
    summary: 'Packs the constant operands of contractions into panels, in an initializer.',
    run(module) {
      const symbols = new SymbolTable(module);
      const packed: Value[] = [];
      for (const op of functionOps(module)) {
        const nest = LoopNest.of(op);
        const contraction = nest && matchContraction(nest);
        if (!nest || !contraction) continue;
        const weights = nest.inputs[contraction.rhs];
        const column = nest.outputs[0].map.positions.at(-1) ?? -1;
        const { shape, element } = weights.value.tensorType;
        if (!isStoredConstant(weights.value.definingOp, symbols) || splatOf(weights.value) || element !== f32) continue;
        if (!contraction.n.includes(column) || !weights.map.isProjectedPermutation || shape.includes(0)) continue;
        // Narrower than half a panel, most of the packed copy would be padding.
        if (2 * shape[weights.map.positions.indexOf(column)] < width) continue;

        const { value, map } = pack(Builder.before(op), weights, column, contraction.k, width);
        op.uses[contraction.rhs].set(value);
        linalg.generic.update(op, {
          indexing_maps: nest.accesses.map((access) => access.map).with(contraction.rhs, map),
        });
        packed.push(value);
      }
      moveIntoGlobals(module, packed, 'packed');
    },
  };
}

function pack(builder: Builder, weights: Access, column: number, depth: readonly number[], width: number): Access {
  const { positions, loopCount } = weights.map;
  const source = padAxis(builder, weights.value, positions.indexOf(column), width);
  const outer = positions.filter((position) => position !== column && !depth.includes(position)).sort((a, b) => a - b);
  const order = [...outer, column, ...depth.filter((position) => positions.includes(position))];

  const shape = order.map(
    (position) => source.tensorType.shape[positions.indexOf(position)] / (position === column ? width : 1),
  );
  const reads = positions.map((position) => {
    const axis = loop(order.indexOf(position));
    return position === column ? dims.add(dims.mul(axis, width), loop(order.length)) : axis;
  });
  const input = { value: source, map: AffineMap.of(order.length + 1, reads) };
  const output = new DimEmitter(builder).empty([...shape, width], f32);
  const panels = order.map((position) => (position === column ? dims.floorDiv(loop(column), width) : loop(position)));
  return {
    value: LoopNest.buildParallel(builder, [input], output, (_, [element]) => element),
    map: AffineMap.of(loopCount, [...panels, dims.mod(loop(column), width)]),
  };
}

/** Appends zeros along `axis`, up to a multiple of `width`. */
function padAxis(builder: Builder, source: Value, axis: number, width: number): Value {
  const { shape } = source.tensorType;
  const missing = (width - (shape[axis] % width)) % width;
  if (missing === 0) return source;
  const none = shape.map(() => 0);
  const region = builder.region(
    shape.map(() => index),
    (body) => {
      tensor.yieldOp.build(body, { operands: [scalarConstant(body, f32, 0)] });
    },
  );
  const parts = { resultTypes: [tensorType(shape.with(axis, shape[axis] + missing), f32)], regions: [region] };
  return tensor.pad.build(builder, { source, static_low: none, static_high: none.with(axis, missing) }, parts).result;
}
