// Lays out the constant operand of a contraction in panels, so that a micro-kernel reads it front to back.
// The contraction stays an ordinary generic, whose map for that operand becomes (..., n floordiv W, k..., n mod W).
// Bytes lie in quads, with four steps of the last loop in each word: (..., k floordiv 4, n mod W, k mod 4).
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest, matchContraction, matchDecodingContraction } from '@weft/dialect-linalg';
import type { Access, Contraction } from '@weft/dialect-linalg';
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
import type { Capabilities, Operation, Pass, ScalarType, TensorType, Use, Value } from '@weft/ir-core';
import { isStoredConstant } from '../globals/constant-expressions.ts';
import { functionOps, moveIntoGlobals } from '../globals/hoist-into-globals.ts';
import { buildPad, splatOf } from '../views.ts';
import { inlineDecoding } from './inline-decoding.ts';

const QUAD = 4;

export function packWeights({ panelWidth: width }: Capabilities): Pass {
  return {
    name: 'weft-pack-weights',
    summary: 'Packs the constant operands of contractions into panels, in an initializer.',
    isModuleWide: true,
    run(module) {
      if (width === undefined) return;
      const [symbols, shapes] = [new SymbolTable(module), new ShapeAnalysis()];
      const isConstant = (value: Value): boolean => isStoredConstant(storedOf(value).definingOp, symbols);
      /** For each constant and each layout of it, the uses that share that packed copy. */
      const sharers = new Map<unknown, Map<string, Use[]>>();
      for (const op of functionOps(module)) {
        const written = LoopNest.of(op);
        if (!written || written.isParallel) continue;
        const nest = inlineDecoding(written, isConstant, shapes);
        const maps = nest.accesses.map(({ map }) => map);
        for (const [position, layout] of layoutsFor(nest, isConstant, width)) {
          const use = nest.op.uses[position];
          const stored = storedOf(use.value);
          const source = util.load.match(stored)?.global ?? denseValueOf(stored) ?? stored;
          const key = JSON.stringify([use.value.tensorType.shape, layout]);
          const layouts = sharers.get(source) ?? new Map<string, Use[]>();
          const uses = layouts.get(key) ?? [];
          sharers.set(source, layouts.set(key, uses));
          if (uses.push(use) === 1) use.set(pack(Builder.before(nest.op), use.value, layout));
          maps[position] = packedMap(maps[position], layout);
          linalg.generic.update(nest.op, { indexing_maps: [...maps] });
        }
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

function storedOf(value: Value): Value {
  return flowTensor.reshape.match(value)?.source ?? value;
}

/** Narrower than half a panel along `axis`, most of the packed copy would be padding. */
function fillsPanels({ shape }: TensorType, axis: number, width: number): boolean {
  return 2 * shape[axis] >= width;
}

export function isWorthPacking(type: TensorType, axis: number, width: number): boolean {
  return type.element === f32 && fillsPanels(type, axis, width);
}

/** The axes of the weights in their packed order, and then those that are cut into tiles, which come last. */
interface Layout {
  readonly axes: readonly number[];
  readonly tiles: readonly { readonly axis: number; readonly size: number }[];
}

/** The layouts of the inputs that hold a product's weights, by position. Codes go with their scales and zero points. */
function layoutsFor(nest: LoopNest, isConstant: (value: Value) => boolean, width: number): [number, Layout][] {
  const product = matchContraction(nest) ?? matchDecodingContraction(nest);
  const [column, { element: sum }] = [nest.outputs[0].map.positions.at(-1) ?? -1, nest.op.result.tensorType];
  if (!product?.n.includes(column) || (sum.kind !== 'float' && sum.kind !== 'integer') || sum.width > 32) return [];
  const weights = nest.inputs.filter(({ value, map }) => map.usedLoops.has(column) && !splatOf(storedOf(value)));
  const isPackable = ({ value, map }: Access): boolean => {
    const type = value.tensorType;
    const isPlain = map.isProjectedPermutation && type.isStatic && !type.shape.includes(0);
    return isPlain && isConstant(value) && fillsPanels(type, map.positions.indexOf(column), width);
  };
  if (!weights.every(isPackable)) return [];

  const rows = nest.inputs[product.lhs];
  const order = orderOf(product, column, rows);
  const step = order[order.length - 1];
  // The rows are left to give the extent of the loop that quads run along.
  const length = rows.value.tensorType.shape[rows.map.positions.indexOf(step)];
  const allowsQuads = product.batch.length === 0 && product.n.length === 1 && length > 0 && length % QUAD === 0;
  const quads = weights.find(
    ({ value, map }) =>
      allowsQuads && value.tensorType.element.text === 'i8' && product.k.every((at) => map.usedLoops.has(at)),
  );
  // Integers gain nothing from panels alone, since they are multiplied in pairs.
  if (sum.kind === 'integer' && !quads) return [];
  return weights.map((input) => {
    const axisOf = (at: number): number => input.map.positions.indexOf(at);
    const tiles = [
      { axis: axisOf(column), size: width },
      ...(input === quads ? [{ axis: axisOf(step), size: QUAD }] : []),
    ];
    return [nest.inputs.indexOf(input), { axes: order.map(axisOf).filter((axis) => axis >= 0), tiles }];
  });
}

/** The loops from the outside in. Those that are summed follow the other operand's axes, so it is read in order too. */
function orderOf({ batch, n, k }: Omit<Contraction, 'rhs'>, column: number, other: Access): number[] {
  const axisOf = (position: number) => other.map.results.findLastIndex((result) => loopsIn(result).includes(position));
  const depth = k.toSorted((a, b) => axisOf(a) - axisOf(b));
  return [...batch, ...n.filter((position) => position !== column), column, ...depth];
}

const tileSize = ({ tiles }: Layout, axis: number): number => tiles.find((tile) => tile.axis === axis)?.size ?? 1;

function packedMap({ loopCount, results }: AffineMap, layout: Layout): AffineMap {
  return AffineMap.of(loopCount, [
    ...layout.axes.map((axis) => dims.floorDiv(results[axis], tileSize(layout, axis))),
    ...layout.tiles.map(({ axis, size }) => dims.mod(results[axis], size)),
  ]);
}

function pack(builder: Builder, weights: Value, layout: Layout): Value {
  const [{ axes, tiles }, { shape, element }] = [layout, weights.tensorType];
  const high = shape.map((size, axis) => dims.mod(-size, tileSize(layout, axis)));
  const padding = { low: shape.map(() => 0), high, filler: scalarAttribute(element as ScalarType, 0) };
  const source = buildPad(builder, new ShapeAnalysis(), weights, padding);
  const reads = shape.map((_, axis) => {
    const [outer, tile] = [loop(axes.indexOf(axis)), tiles.findIndex((each) => each.axis === axis)];
    return tile < 0 ? outer : dims.add(dims.mul(outer, tiles[tile].size), loop(axes.length + tile));
  });
  const input = { value: source, map: AffineMap.of(axes.length + tiles.length, reads) };
  const counts = axes.map((axis) => Math.ceil(shape[axis] / tileSize(layout, axis)));
  const output = new DimEmitter(builder).empty([...counts, ...tiles.map(({ size }) => size)], element);
  return LoopNest.buildParallel(builder, [input], output, (_, [value]) => value);
}
