// The template for attention. An item is a block of one head's queries: their scores go to scratch memory, each row of
// them through the softmax, and the block of weights into the second product. Each step is that of the template which
// would run it apart, so the sums are the same, though scores narrower than f32 are not rounded on the way.
import { matchAttention, type AttentionNests, type AttentionProduct } from '@weft/dialect-linalg';
import { dims, type Dim, type Value as Source } from '@weft/ir-core';
import { byteWidth, computeType, type Value } from '@weft/kernel-ir';
import { isZero, sharedExtents, storageOf, sumTypeOf, unflatten } from '@weft/schedule-core';
import type { Dispatch, Index, KernelWriter, Output, View } from '@weft/schedule-core';
import type { CpuCapabilities } from '../capabilities.ts';
import type { Template } from '../template.ts';
import { planRows } from '../templates/rows.ts';
import { CACHE_LINE, chooseBlocking, quotientAbove, tileFor, type Blocking } from '../contraction/blocking.ts';
import { Epilogue } from '../contraction/epilogue.ts';
import { range } from '../contraction/factor.ts';
import { asMatrixProduct, type Loops, type MatrixProduct } from '../contraction/matrices.ts';
import { multiplyBlock, regionOf, type Job } from '../contraction/multiply.ts';
import { operandOf } from '../contraction/operands.ts';
import { roundUp } from '../contraction/pack.ts';
import { forEachItemRun } from '../contraction/items.ts';
import { ignoresHidden, isTame, KEY_STEP, visibleKeys, type KeyRange } from './hidden-keys.ts';
import { matchMasking, type Masking } from './masking.ts';

/** With fewer keys, looking for hidden ones costs about as much as it could save. */
const FEWEST_KEYS = 4 * KEY_STEP;

/** In place of whether a head is tame. */
const UNKNOWN = -1;

const SIZE = { min: 0, max: dims.MAX_SIZE };

interface Product {
  readonly loops: Loops;
  readonly matrices: MatrixProduct;
  readonly blocking: Blocking;
  readonly views: readonly View[];
}

/** The scores or the weights of a block of queries. They lie in scratch memory, which the parts see as a binding. */
interface Block {
  readonly value: Source;
  readonly binding: number;
  readonly storage: View['storage'];
  readonly pitch: Dim;
}

export const attention: Template = (dispatch, cpu) => {
  const match = matchAttention(dispatch.nests);
  if (!match) return undefined;
  const { scores, output, batch, queries } = match;
  const [raw, weights] = [scores.nest.op.result, output.nest.inputs[output.lhs].value];
  const sumType = computeType(storageOf(raw));
  if (!isZero(scores.nest.outputs[0].value) || sumTypeOf(scores.nest) !== sumType) return undefined;
  const shape = dispatch.shapeOf(raw);
  const rank = shape.length - 1;
  // Tiles store whole panels. A row of weights need not be as long as the row of scores that it comes from.
  const blockOf = (value: Source, at: number, storage: View['storage']): Block => {
    const pitch = dims.mul(dims.ceilDiv(dispatch.shapeOf(value)[rank], cpu.panelWidth), cpu.panelWidth);
    return { value, binding: dispatch.bindingCount + at, storage, pitch };
  };
  const blocks = [blockOf(raw, 0, sumType), blockOf(weights, 1, storageOf(weights))];
  const [scoreBlock, weightBlock] = blocks;

  // In the softmax the bindings point to one row, so no step to another row moves them.
  const viewOf = ({ value, binding, storage }: Block, rowPitch: Dim): Output => {
    const strideOf = (axis: number): Dim =>
      queries.includes(axis) ? dims.product([rowPitch, ...queries.filter((q) => q > axis).map((q) => shape[q])]) : 0;
    return { value, view: { binding, storage, offset: 0, strides: [...range(rank).map(strideOf), 1] } };
  };
  const middle = dispatch.part(match.softmax, [viewOf(scoreBlock, 0)], [viewOf(weightBlock, 0)]);
  const last = dispatch.part(
    [output.nest, ...match.epilogue],
    [viewOf(weightBlock, weightBlock.pitch)],
    dispatch.outputs,
  );
  const isWhole = dispatch.outputs.every(({ view }) => view.strides.length === output.nest.parallelCount);
  const shared = isWhole && sharedExtents(last) && sharedExtents(middle);
  const [first, second] = [productOf(dispatch, match, scores, cpu), productOf(last, match, output, cpu)];
  if (!shared || !first || !second) return undefined;

  const softmax = planRows(middle, cpu, shared);
  const isLong = sumType === 'f32' && !dims.isAtMost(shape[rank], FEWEST_KEYS - 1);
  const masking = isLong ? matchMasking(middle, raw, weights) : undefined;
  const { tile, unit } = second.blocking;
  const epilogue = new Epilogue(last, output.nest, second.loops, second.matrices.columnExtents, tile.type, unit, cpu);
  const { rows, itemExtents } = first.blocking;
  const blockRows = dims.min(first.blocking.blockRows, second.blocking.blockRows);
  const blockCount = quotientAbove(rows, blockRows);
  // The steps take turns with the start of the scratch memory.
  const working = dims.max(Math.max(first.blocking.scratch, second.blocking.scratch), softmax.scratch);
  const sizes = [dims.mul(dims.ceilDiv(working, CACHE_LINE), CACHE_LINE), CACHE_LINE];
  sizes.push(...blocks.map(({ pitch, storage }) => dims.product([blockRows, pitch, byteWidth(storage)])));
  const rowCost = dims.sum([
    ...[first, second].map(({ blocking }) => dims.mul(blocking.depth, blocking.columns)),
    softmax.cost,
    dims.mul(second.blocking.columns, epilogue.cost),
  ]);
  return {
    items: dims.mul(itemExtents[0], blockCount),
    itemCost: dims.mul(dims.min(rows, blockRows), rowCost),
    scratch: dims.sum(sizes),
    write(k) {
      const { b } = k;
      const [verdict, ...buffers] = range(1 + blocks.length).map((at) =>
        b.advance('i8', k.pointer('scratch'), k.value(dims.sum(sizes.slice(0, at + 1)))),
      );
      const allKeys = { from: b.index(0), to: k.value(shape[rank]) };
      forEachItemRun(k, [itemExtents[0], 1, blockCount], 1, ({ batch: head, firstUnit: block, isResumed }) => {
        const firstRow = b.mul(block, k.value(blockRows));
        const place = { batch: head, firstRow, rows: b.min(b.sub(k.value(rows), firstRow), k.value(blockRows)) };
        const rowAt = (writer: KernelWriter, row: Value): Index =>
          locate(writer, locate(writer, [], batch, head, shared), queries, b.add(firstRow, row), shared);

        /** Gives whether the keys outside the range would have had no weight. */
        const weigh = (keys: KeyRange): Value => {
          forEachColumnBlock(k, first, keys, (firstColumn, columns) => {
            const sums = b.advance(sumType, buffers[0], firstColumn);
            const pitch = k.value(scoreBlock.pitch);
            multiply(k, first, { ...place, firstColumn, columns, sums, pitch, isPartial: masking !== undefined });
          });
          return b.for(0, place.rows, 1, [b.constant('i1', 1)], (row, [wereSound]) => {
            const own = blocks.map(({ storage, pitch }, at) =>
              b.advance(storage, buffers[at], b.mul(row, k.value(pitch))),
            );
            const writer = k.forPart(middle, own);
            const index = rowAt(writer, row);
            const [start, length] = [keys.from, b.sub(keys.to, keys.from)].map((size) => writer.symbol(size, SIZE));
            const done = softmax.write(writer, index, masking && { first: start, length });
            return [masking ? b.and(wereSound, ignoresHidden(done, masking, index)) : wereSound];
          })[0];
        };

        const weighVisible = (hiding: Masking): KeyRange => {
          const writer = k.forPart(middle, buffers);
          const isSome = ({ from, to }: KeyRange): Value => b.lt(b.sub(to, from), allKeys.to);
          // A head's operands are looked at once, and only if some of its keys are hidden.
          b.when(b.not(isResumed), () => b.store('i32', verdict, 0, b.index(UNKNOWN)));
          const tryToSkip = (): Value[] => {
            const visible = visibleKeys(writer, hiding, place.rows, (row) => rowAt(writer, row));
            b.when(b.and(isSome(visible), b.eq(b.load('i32', verdict, 0), UNKNOWN)), () =>
              b.store(
                'i32',
                verdict,
                0,
                b.convertU(isTame(k, scores, output, locate(k, [], batch, head, shared)), 'i32'),
              ),
            );
            const skips = b.eq(b.load('i32', verdict, 0), 1);
            return [b.select(skips, visible.from, allKeys.from), b.select(skips, visible.to, allKeys.to)];
          };
          const start = b.if(b.ge(allKeys.to, FEWEST_KEYS), tryToSkip, () => [allKeys.from, allKeys.to]);
          // A row that sees no key at all, for one, has the block done again with every key.
          const [from, to] = b.while(
            start,
            ([from, to]) => b.and(b.not(weigh({ from, to })), isSome({ from, to })),
            () => [allKeys.from, allKeys.to],
          );
          return { from, to };
        };

        const steps = masking && weighVisible(masking);
        if (!masking) weigh(allKeys);
        const writer = k.forPart(last, buffers);
        const allColumns = { from: b.index(0), to: k.value(second.blocking.columns) };
        forEachColumnBlock(k, second, allColumns, (firstColumn, columns) => {
          const sums = { sums: regionOf(k, second.blocking, 'sums'), pitch: roundUp(b, columns, tile.columns) };
          multiply(writer, second, { ...place, firstRow: b.index(0), firstColumn, columns, ...sums, steps });
          epilogue.write(writer, { ...place, firstColumn, columns, ...sums });
        });
      });
    },
  };
};

function productOf(
  dispatch: Dispatch,
  { batch, queries: m }: AttentionNests,
  { nest, lhs }: AttentionProduct,
  cpu: CpuCapabilities,
): Product | undefined {
  const all = range(nest.loopCount);
  const [n, k] = [all.slice(batch.length + m.length, nest.parallelCount), all.slice(nest.parallelCount)];
  const type = sumTypeOf(nest);
  const left = type && operandOf(dispatch, nest, lhs, m, type, cpu.panelWidth);
  const right = type && operandOf(dispatch, nest, 1 - lhs, n, type, cpu.panelWidth);
  if (!left || !right || left.border || right.border) return undefined;
  const loops = { batch, m, n, k, extents: dispatch.extentsOf(nest) };
  const matrices = asMatrixProduct(loops, left, right, cpu.panelWidth);
  const blocking = chooseBlocking(matrices, tileFor(type, cpu, false), cpu.tiling, false);
  return { loops, matrices, blocking, views: [left.view, right.view] };
}

function multiply(k: KernelWriter, { matrices, blocking, views }: Product, block: Job): void {
  multiplyBlock(k, matrices, blocking, views, block);
}

function forEachColumnBlock(
  k: KernelWriter,
  { blocking }: Product,
  { from, to }: KeyRange,
  body: (first: Value, columns: Value) => void,
): void {
  const { b } = k;
  b.loop(from, to, blocking.blockColumns, (first) => body(first, b.min(b.sub(to, first), blocking.blockColumns)));
}

/** Gives `index`, having set the entries of `index` for `loops`, which `position` counts through. */
function locate(
  k: KernelWriter,
  index: Dim[],
  loops: readonly number[],
  position: Value,
  extents: readonly Dim[],
): Dim[] {
  const sizes = loops.map((each) => k.value(extents[each]));
  unflatten(k.b, position, sizes).forEach((at, axis) => (index[loops[axis]] = k.counter(at, extents[loops[axis]])));
  return index;
}
