// Finds the values that are the same on every call, and decides which of them are worth storing.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest } from '@weft/dialect-linalg';
import { denseValueOf, isControlFlow, mixedDims, tensor } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { byteWidth, capturedValues, dims, elementCount, isPure, loopsIn, ShapeAnalysis } from '@weft/ir-core';
import type { Dim, Operation, SymbolTable, Value } from '@weft/ir-core';
import { dependenciesOf } from '../host-blocks.ts';
import { Formulas, keepsAxes } from '../tensors/formulas.ts';
import { windowOf } from '../views.ts';

/** A mask of this many elements stays in the first cache, even as a bias, so to read it costs less than to compute it. */
const MAX_STORED_FORMULA = 2 ** 12;

interface Facts {
  /** Whether the value changes along each axis. A broadcast doesn't, and storing it would only repeat its source. */
  readonly varies: readonly boolean[];
  /** The size of the stored constants that it is computed from. */
  readonly sourceBytes: number;
}

/** Whether `op` gives a constant or a global that only initializers set. */
export function isStoredConstant(op: Operation | undefined, symbols: SymbolTable): boolean {
  const name = util.load.match(op)?.global;
  return name === undefined ? (op?.has('constant') ?? false) : !util.global.read(symbols.get(name)).is_mutable;
}

/**
 * The results among `ops` to compute once: the largest constant expressions that are no broadcast, and that take at most
 * `maxGrowth` bytes more than the constants that they come from. A large mask is left to the kernels that read it.
 * `ops` must be in order of dependence.
 */
export function findHoistable(ops: readonly Operation[], symbols: SymbolTable, maxGrowth: number): Value[] {
  const facts = new Map<Value, Facts>();
  const shapes = new ShapeAnalysis();
  const constantOps = new Set<Operation>();
  for (const op of ops) {
    if (isStoredConstant(op, symbols)) {
      const varies =
        op.result.type.kind === 'tensor' ? op.result.type.shape.map(() => !denseValueOf(op.result)?.isSplat) : [];
      facts.set(op.result, { varies, sourceBytes: bytesOf(op.result) });
    } else if (op.operands.every((value) => facts.has(value)) && isFoldable(op) && staysInBounds(op, shapes)) {
      const sources = dependenciesOf(op).map((value) => facts.get(value));
      if (!sources.every((source) => source !== undefined)) continue;
      const sourceBytes = Math.max(0, ...sources.map((source) => source.sourceBytes));
      const totalBytes = tensor.concat.is(op)
        ? sources.reduce((sum, source) => sum + source.sourceBytes, 0)
        : sourceBytes;
      for (const result of op.results)
        facts.set(result, { varies: variation(op, result, facts), sourceBytes: totalBytes });
      constantOps.add(op);
    }
  }

  // An op that stays in its function needs its operands there, so they become candidates in turn.
  const hoisted: Value[] = [];
  const leaving = new Set<Operation>();
  const isNeeded = (value: Value): boolean =>
    value.uses.some(({ user }) => !leaving.has(user) && !leaving.has(user.parent ?? user));
  const formulas = new Formulas();
  const isComputedByReaders = (value: Value): boolean =>
    elementCount(value.tensorType) > MAX_STORED_FORMULA &&
    formulas.has(value.definingOp as Operation) &&
    joinsReaders(value, leaving);
  const isWorthStoring = (value: Value): boolean => {
    const { varies, sourceBytes } = facts.get(value) as Facts;
    const isBroadcast =
      value.type.kind !== 'tensor' || value.type.shape.some((size, axis) => size !== 1 && !varies[axis]);
    return !isBroadcast && bytesOf(value) - sourceBytes <= maxGrowth && !isComputedByReaders(value);
  };
  for (const op of [...constantOps].reverse()) {
    const needed = op.results.filter(isNeeded);
    if (needed.length > 0 && (costsNothing(op) || !needed.every(isWorthStoring))) continue;
    leaving.add(op);
    hoisted.push(...needed);
  }
  return hoisted.reverse();
}

/** Whether all its readers that stay are elementwise. Any other needs it in memory, and a matrix product needs it packed. */
function joinsReaders({ definingOp, uses }: Value, leaving: ReadonlySet<Operation>): boolean {
  return uses.every(({ user, index }) => {
    if (leaving.has(user)) return true;
    if (user.block !== definingOp?.block) return false;
    const nest = LoopNest.of(user);
    if (keepsAxes(user) || nest?.isCopy) return joinsReaders(user.result, leaving);
    return nest !== undefined && nest.isParallel && index < nest.inputs.length;
  });
}

function isFoldable(op: Operation): boolean {
  return !isControlFlow(op) && op.results.every(({ type }) => type.kind !== 'tensor' || type.isStatic) && isPure(op);
}

/** Any other access may rely on a branch or an assertion, which an initializer would lack. */
function staysInBounds(op: Operation, shapes: ShapeAnalysis): boolean {
  const isWithin = (whole: Value, position: readonly Dim[]): boolean =>
    position.every((at, axis) => dims.isAtMost(0, at) && dims.isAtMost(at, whole.tensorType.shape[axis] - 1));
  const element = tensor.extract.match(op);
  if (element) return isWithin(element.source, mixedDims(element.indices, shapes));
  if (tensor.pad.is(op)) return mixedDims(op.operands.slice(1), shapes).every((amount) => typeof amount === 'number');
  const view = flowTensor.slice.match(op);
  if (view) {
    const [start, lengths] = [view.start, view.lengths].map((list) => mixedDims(list, shapes));
    const last = start.map((at, axis) => dims.add(at, dims.sub(lengths[axis], 1)));
    const fillsResult = dims.product(lengths) === elementCount(op.result.tensorType);
    return fillsResult && isWithin(view.source, start) && isWithin(view.source, last);
  }
  const inserted = tensor.insertSlice.match(op);
  const fields = inserted ?? tensor.extractSlice.match(op);
  if (!fields || op.operands.every(({ type }) => type.kind === 'tensor')) return true;
  const { offsets, sizes, strides } = windowOf(shapes, op);
  const last = offsets.map((offset, axis) => dims.add(offset, dims.mul(dims.sub(sizes[axis], 1), strides[axis])));
  return [offsets, last].every((position) => isWithin(inserted?.destination ?? fields.source, position));
}

export function bytesOf({ type }: Value): number {
  return type.kind === 'tensor' ? elementCount(type) * byteWidth(type.element) : 0;
}

/** Views, and bodies as short as an iota's, which fuse into their users. */
function costsNothing(op: Operation): boolean {
  if (flowTensor.reshape.is(op) || tensor.empty.is(op) || linalg.fill.is(op)) return true;
  const nest = LoopNest.of(op);
  return nest?.inputs.length === 0 && op.body.operations.length <= 4 && capturedValues(op).length === 0;
}

function variation(op: Operation, result: Value, facts: ReadonlyMap<Value, Facts>): boolean[] {
  if (result.type.kind !== 'tensor') return [];
  const nest = LoopNest.of(op);
  if (!nest) {
    const isFull = (value: Value): boolean =>
      value.type.kind === 'tensor' &&
      value.type.shape.every((size, axis) => size === 1 || facts.get(value)?.varies[axis]);
    const varies = !linalg.fill.is(op) && op.operands.some(isFull);
    return result.type.shape.map(() => varies);
  }
  const loops = new Set(op.body.operations.map((nested) => linalg.indexOp.match(nested)?.dim));
  nest.accesses.forEach(({ value, map }, position) => {
    const varying = map.results.filter((_, axis) => nest.reads(position) && facts.get(value)?.varies[axis]);
    for (const loop of varying.flatMap(loopsIn)) loops.add(loop);
  });
  return nest.outputs[result.index].map.positions.map((loop) => loops.has(loop));
}
