// The template for matrix products and convolutions. It sums a block of the result at a time, through
// routines that all kernels share, and then runs the epilogue on that block.
import { matchContraction, matchDecodingContraction } from '@weft/dialect-linalg';
import { dims } from '@weft/ir-core';
import { sharedExtents, sumTypeOf, type Dispatch } from '@weft/schedule-core';
import type { CpuCapabilities } from '../capabilities.ts';
import type { Plan, Template } from '../template.ts';
import { chooseBlocking, FEW_ROWS, tileFor } from './blocking.ts';
import { ByteDots } from './byte-dots.ts';
import { Decoder } from './decoder.ts';
import { Epilogue } from './epilogue.ts';
import { fitsHalfWord } from './factor.ts';
import { forEachItemRun } from './items.ts';
import { asMatrixProduct, sumsIn, type SumsInPlace } from './matrices.ts';
import { multiplyBlock, regionOf, valuesOf } from './multiply.ts';
import { offsetAt } from './offsets.ts';
import { operandOf } from './operands.ts';
import { roundUp } from './pack.ts';

/** With no more multiply-adds than this in one matrix, plain loops finish before a block could be set up. */
const TINY_PRODUCT = 1024;

/**
 * One row shares nothing between its columns, so blocks pay only by reading a large matrix in the order that it lies.
 * Within either limit, as in a depthwise convolution, plain loops over vectors measured up to 1.4 times as fast.
 */
const SMALL_ROW = { depth: 64, product: 16_384 };

/** A multiply-add that has an element of memory to itself costs about this many of those in a tile. */
const ROW_BY_ROW_COST = 4;

export const contraction: Template = (dispatch, cpu) => planContraction(dispatch, cpu, true);

/** Without `takesFewRows`, there is no code for a count of rows that only turns out to be few. */
export function planContraction(dispatch: Dispatch, cpu: CpuCapabilities, takesFewRows: boolean): Plan | undefined {
  const [nest, ...others] = dispatch.nests.filter(({ isParallel }) => !isParallel);
  const groups = nest && others.length === 0 ? (matchContraction(nest) ?? matchDecodingContraction(nest)) : undefined;
  const type = groups && sumTypeOf(nest);
  if (!groups?.n.includes(nest.parallelCount - 1) || !type || !sharedExtents(dispatch)) return undefined;
  if (dispatch.outputs.some(({ view }) => view.strides.length !== nest.parallelCount)) return undefined;
  const loops = { ...groups, extents: dispatch.extentsOf(nest) };
  const decoder = Decoder.of(dispatch, nest, groups, type, cpu);
  const lhs = operandOf(dispatch, nest, groups.lhs, groups.m, type, cpu.panelWidth);
  const stored =
    'rhs' in groups && !decoder ? operandOf(dispatch, nest, groups.rhs, groups.n, type, cpu.panelWidth) : undefined;
  const rhs = stored ?? decoder?.strides;
  if (!lhs || !rhs) return undefined;

  const product = asMatrixProduct(loops, lhs, rhs, cpu.panelWidth);
  const tile = tileFor(type, cpu, fitsHalfWord(lhs.factor) && fitsHalfWord(rhs.factor));
  const inPlace = dispatch.outputs.map(({ view }) => sumsIn(view, loops, product, tile)).find((sums) => sums);
  const blocking = chooseBlocking(product, tile, cpu.tiling, inPlace?.isWhole === true, decoder?.span);
  const { rows, columns, depth, itemExtents, unit, blockRows, blockColumns } = blocking;
  const size = dims.product([rows, columns, depth]);
  const isSmallRow = rows === 1 && (dims.isAtMost(depth, SMALL_ROW.depth) || dims.isAtMost(size, SMALL_ROW.product));
  if (dims.isAtMost(size, TINY_PRODUCT) || (isSmallRow && !rhs.panels)) return undefined;
  const epilogue = new Epilogue(dispatch, nest, loops, product.columnExtents, type, unit, cpu);
  const byteDots = decoder && ByteDots.of(dispatch, nest, loops, lhs, cpu);
  const stepCost = dims.isAtMost(rows, FEW_ROWS) ? ROW_BY_ROW_COST : 1;
  return {
    items: dims.product(itemExtents),
    itemCost: dims.product([dims.min(rows, blockRows), unit, dims.add(dims.mul(depth, stepCost), epilogue.cost)]),
    scratch: blocking.scratch,
    write(k) {
      const { b } = k;
      const views = (stored ? [lhs, stored] : [lhs]).map(({ view }) => view);
      forEachItemRun(k, itemExtents, blockColumns / unit, ({ batch, rowBlock, firstUnit, units, isResumed }) => {
        const [firstRow, firstColumn] = [b.mul(rowBlock, k.value(blockRows)), b.mul(firstUnit, unit)];
        const width = b.min(b.sub(k.value(columns), firstColumn), b.mul(units, unit));
        const apart = () => [regionOf(k, blocking, 'sums'), roundUp(b, width, tile.columns)];
        const within = ({ view, batch: axes, pitch }: SumsInPlace) => {
          const matrix = b.add(k.value(view.offset), offsetAt(b, batch, valuesOf(k, axes)));
          const offset = b.add(matrix, b.add(b.mul(firstRow, k.value(pitch)), firstColumn));
          return [b.advance(type, k.pointer(view.binding), offset), k.value(pitch)];
        };
        // Only the last block can end in part of a panel, or in the padding of one.
        const isApart =
          !inPlace || inPlace.isWhole
            ? b.constant('i1', inPlace ? 0 : 1)
            : b.eq(b.add(firstColumn, width), k.value(columns));
        const [sums, pitch] = inPlace ? b.if(isApart, apart, () => within(inPlace)) : apart();
        const block = {
          batch,
          firstRow,
          rows: b.min(b.sub(k.value(rows), firstRow), k.value(blockRows)),
          firstColumn,
          columns: width,
          sums,
          pitch,
        };
        const [job, cut] = [
          { ...block, isResumed },
          { ...blocking, takesFewRows },
        ];
        const multiply = () => multiplyBlock(k, product, cut, views, job, decoder);
        if (byteDots) byteDots.multiply(k, cut, job, multiply);
        else multiply();
        b.when(epilogue.onlyStores ? isApart : b.constant('i1', 1), () => epilogue.write(k, block));
      });
    },
  };
}
