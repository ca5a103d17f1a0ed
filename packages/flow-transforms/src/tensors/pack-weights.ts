// Lays out the constant operand of a contraction in panels, so that a micro-kernel reads it front to back.
// The contraction stays an ordinary generic, whose map for that operand becomes (..., n floordiv W, k..., n mod W).
// Bytes lie in quads, with four steps of the last loop in each word: (..., k floordiv 4, n mod W, k mod 4).
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest, matchContraction, matchDecodingContraction } from '@weft/dialect-linalg';
import type { Access, Contraction } from '@weft/dialect-linalg';
import { denseValueOf } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { Builder, f32, loopsIn, removeDeadCode, ShapeAnalysis, SymbolTable } from '@weft/ir-core';
import type { Capabilities, Operation, Pass, TensorType, Use, Value } from '@weft/ir-core';
import { isStoredConstant } from '../globals/constant-expressions.ts';
import { functionOps, moveIntoGlobals } from '../globals/hoist-into-globals.ts';
import { splatOf } from '../views.ts';
import { inlineDecoding } from './inline-decoding.ts';
import { pack, packedMap, type Layout } from './panels.ts';
import { gatherFromPacked, type PackedCopy, type Source } from './tied-tables.ts';

const QUAD = 4;

export function packWeights(capabilities: Capabilities): Pass {
  const { panelWidth: width } = capabilities;
  return {
    name: 'weft-pack-weights',
    summary: 'Packs the constant operands of contractions into panels, in an initializer.',
    isModuleWide: true,
    run(module) {
      if (width === undefined) return;
      const [symbols, shapes] = [new SymbolTable(module), new ShapeAnalysis()];
      const isConstant = (value: Value): boolean => sourceOf(value, symbols) !== undefined;
      /** For each constant, the copies that are made of it. */
      const sharers = new Map<Source, Map<string, Copy>>();
      for (const op of functionOps(module)) {
        const written = LoopNest.of(op);
        if (!written || written.isParallel) continue;
        const nest = inlineDecoding(written, isConstant, shapes);
        const maps = nest.accesses.map(({ map }) => map);
        for (const [position, layout] of layoutsFor(nest, isConstant, { ...capabilities, width })) {
          const use = nest.op.uses[position];
          const [source, type] = [sourceOf(use.value, symbols) as Source, use.value.tensorType];
          const key = JSON.stringify([type.shape, layout]);
          const layouts = sharers.get(source) ?? new Map<string, Copy>();
          const copy = layouts.get(key) ?? { source, type, layout, uses: [] };
          sharers.set(source, layouts.set(key, copy));
          if (copy.uses.push(use) === 1) use.set(pack(Builder.before(nest.op), use.value, layout));
          maps[position] = packedMap(maps[position], layout);
          linalg.generic.update(nest.op, { indexing_maps: [...maps] });
        }
      }

      const copies = [...sharers.values()].flatMap((layouts) => [...layouts.values()]);
      if (copies.length === 0) return;
      moveIntoGlobals(
        module,
        copies.map(({ uses }) => uses[0].value),
        'packed',
      );
      const loaded = copies.map((copy) => ({ ...copy, load: copy.uses[0].value.definingOp as Operation }));
      for (const { uses, load } of loaded) {
        for (const use of uses.slice(1)) use.set(Builder.before(use.user).clone(load).result);
      }
      if (copies.some(({ uses }) => uses.length > 1)) removeDeadCode(module);
      const globals = new SymbolTable(module);
      if (gatherFromPacked(functionOps(module), loaded, (value) => sourceOf(value, globals))) removeDeadCode(module);
    },
  };
}

interface Copy extends Omit<PackedCopy, 'load'> {
  /** Those that share it. */
  readonly uses: Use[];
}

function sourceOf(value: Value, symbols: SymbolTable): Source | undefined {
  const stored = storedOf(value);
  if (!isStoredConstant(stored.definingOp, symbols)) return undefined;
  return util.load.match(stored)?.global ?? denseValueOf(stored) ?? stored;
}

function storedOf(value: Value): Value {
  return flowTensor.reshape.match(value)?.source ?? value;
}

export interface Panels extends Pick<Capabilities, 'leastColumns'> {
  readonly width: number;
}

/** Narrower than half a panel along `axis`, most of the packed copy would be padding. */
function fillsPanels({ shape }: TensorType, axis: number, { width, leastColumns }: Panels): boolean {
  return shape[axis] >= (leastColumns ?? width / 2);
}

export function isWorthPacking(type: TensorType, axis: number, panels: Panels): boolean {
  return type.element === f32 && fillsPanels(type, axis, panels);
}

/** The layouts of the inputs that hold a product's weights, by position. Codes go with their scales and zero points. */
function layoutsFor(nest: LoopNest, isConstant: (value: Value) => boolean, panels: Panels): [number, Layout][] {
  const product = matchContraction(nest) ?? matchDecodingContraction(nest);
  const [column, { element: sum }] = [nest.outputs[0].map.positions.at(-1) ?? -1, nest.op.result.tensorType];
  if (!product?.n.includes(column) || (sum.kind !== 'float' && sum.kind !== 'integer') || sum.width > 32) return [];
  const weights = nest.inputs.filter(({ value, map }) => map.usedLoops.has(column) && !splatOf(storedOf(value)));
  const isPackable = ({ value, map }: Access): boolean => {
    const type = value.tensorType;
    const isPlain = map.isProjectedPermutation && type.isStatic && !type.shape.includes(0);
    return isPlain && isConstant(value) && fillsPanels(type, map.positions.indexOf(column), panels);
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
      { axis: axisOf(column), size: panels.width },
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
