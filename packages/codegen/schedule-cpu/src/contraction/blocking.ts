// Cuts a matrix product into blocks that fit the caches, and lays out the scratch memory for one.
import { dims, type Dim } from '@weft/ir-core';
import { bitWidth, byteWidth, type NumberType } from '@weft/kernel-ir';
import type { CpuCapabilities } from '../capabilities.ts';
import { GROUP, isHeldAsSum } from './factor.ts';
import { sizeOf, type MatrixProduct } from './matrices.ts';
import type { Tile } from './micro-kernels.ts';
import { ROW_RUN } from './pack.ts';
import { densestWorthListing, listBytes } from './sparse-rows.ts';
import type { ContractionTiling } from './tiling.ts';

/** Up to this many rows are taken one by one. With more, packing both operands for whole tiles is quicker. */
export const FEW_ROWS = 2;

/** Taken one by one, rows need so little scratch that blocks can be this much longer each way. */
const ROW_BY_ROW_GROWTH = 4;

/** A work item is this many panels wide. Consecutive items share their packed rows. */
const PANELS_PER_ITEM = 4;

/** A right operand that is not packed already is packed this many panels at a time, just before they are used. */
const PANELS_PER_PACKING = 8;

/** Blocks get fewer rows, down to the least below, until threads have this many items to share. */
const ENOUGH_ITEMS = 16;
const LEAST_BLOCK_ROWS = 32;

/** Packed rows are kept from one run of columns to the next if they take no more than this. */
const MOST_KEPT_BYTES = 1 << 20;

/** A ReLU leaves about half of its results. Where lists need many more zeros than that to pay, they are not tried. */
const LEAST_DENSITY = 0.45;

export type Region =
  | 'rowTable'
  | 'columnTable'
  | 'lhsTable'
  | 'rhsTable'
  | 'packedRows'
  | 'lists'
  | 'packedColumns'
  | 'partialSums'
  | 'sums';

export interface Blocking {
  readonly tile: Tile;
  /** The extents of the whole product. */
  readonly rows: Dim;
  readonly columns: Dim;
  readonly depth: Dim;
  /** Items count through batches, blocks of rows, and units of columns. */
  readonly itemExtents: readonly [Dim, Dim, Dim];
  readonly unit: number;
  readonly blockRows: Dim;
  readonly blockColumns: number;
  readonly blockDepth: Dim;
  readonly packingColumns: number;
  /** How many blocks of the depth have room for their packed rows and lists: all of them, or else one. */
  readonly keptBlocks: number;
  /** If rows that are largely zeros may be multiplied as lists, the most that may be other than zero. */
  readonly densest: number | undefined;
  /** The parts of the scratch memory, in bytes. */
  readonly regions: Readonly<Record<Region, { readonly start: number; readonly size: number }>>;
  /** How many arrays of one length each of the regions for tables holds. */
  readonly tables: number;
  readonly scratch: number;
  /** If false, rows whose count is dynamic always go in tiles. */
  readonly takesFewRows?: boolean;
}

export function tileFor(type: NumberType, { tiling, panelWidth, lanes }: CpuCapabilities, paired: boolean): Tile {
  const { tileRows: rows, tilePanels: panels, hasSpareRegisters, growsIfFused } = tiling;
  const columns = (panelWidth * 32) / bitWidth(type);
  return { type, lanes, rows, panels, columns, paired, hasSpareRegisters, growsIfFused };
}

/** With `sumsInPlace`, the sums need no scratch memory. Blocks of the depth are multiples of `span`, a power of two. */
export function chooseBlocking(
  { lhs, rhs, panelStride }: MatrixProduct,
  tile: Tile,
  tiling: ContractionTiling,
  sumsInPlace: boolean,
  span = 1,
): Blocking {
  const { type } = tile;
  const words = bitWidth(type) / 32;
  const [batches, rows, columns, depth] = [lhs.batch, lhs.lanes, rhs.lanes, lhs.depth].map(sizeOf);
  const isRowByRow = dims.isAtMost(rows, FEW_ROWS);
  const growth = isRowByRow ? ROW_BY_ROW_GROWTH : 1;
  const unit = PANELS_PER_ITEM * tile.columns;
  const units = dims.ceilDiv(columns, unit);

  const mostDepth = (growth * tiling.blockDepth) / words;
  const blockDepth = evenBlock(depth, mostDepth, Math.max(span, GROUP));
  const length = Math.min(dims.bounds(blockDepth).max, mostDepth);
  const cachedRows = (tiling.packedBytes * (tile.paired ? 2 : 1)) / (byteWidth(type) * length);
  const others = Math.max(dims.bounds(dims.mul(batches, units)).max, 1);
  const sharedRows = Math.ceil(dims.bounds(rows).max / Math.ceil(ENOUGH_ITEMS / others));
  const mostRows = Math.min(
    tiling.blockRows,
    roundUp(Math.max(Math.min(sharedRows, cachedRows), LEAST_BLOCK_ROWS), tile.rows),
  );
  const blockColumns = Math.min((growth * tiling.blockColumns) / words, roundUp(dims.bounds(columns).max, unit));
  const blockRows = evenBlock(rows, mostRows, tile.rows);
  const packingColumns = Math.min(PANELS_PER_PACKING * tile.columns, blockColumns);

  const height = Math.min(dims.bounds(blockRows).max, mostRows);
  // Rows that are read in place need only a run of padding.
  const packedRows = tile.panels && isHeldAsSum(lhs.factor, tile) ? 1 : roundUp(height, GROUP);
  const packedBytes = byteWidth(type) * packedRows * roundUp(length, ROW_RUN);
  const depthBlocks = typeof depth === 'number' ? Math.ceil(depth / length) : Infinity;
  const keptBlocks = depthBlocks * packedBytes <= MOST_KEPT_BYTES ? Math.max(depthBlocks, 1) : 1;
  const isListable =
    type === 'f32' && !tile.panels && panelStride !== undefined && !isRowByRow && dims.mod(depth, GROUP) === 0;
  const density = isListable ? densestWorthListing(length, dims.bounds(columns).min) : 0;
  const densest = density >= LEAST_DENSITY ? density : undefined;
  const tables = lhs.border || rhs.border ? 3 : 2;
  const padding = roundUp(Math.max(tile.rows, tile.columns), GROUP);
  const table = (entries: number): number => tables * byteWidth('i32') * (entries + padding);
  const sizes: Record<Region, number> = {
    rowTable: table(height),
    columnTable: table(blockColumns),
    lhsTable: table(length),
    rhsTable: table(length),
    packedRows: keptBlocks * packedBytes,
    lists: densest ? keptBlocks * roundUp(listBytes(height, length), CACHE_LINE) : 0,
    packedColumns: isRowByRow || panelStride !== undefined ? 0 : byteWidth(type) * packingColumns * length,
    partialSums: byteWidth(type) * blockColumns,
    sums: sumsInPlace ? 0 : byteWidth(type) * height * blockColumns,
  };
  let scratch = 0;
  const regions = {} as Record<Region, Blocking['regions'][Region]>;
  for (const region of Object.keys(sizes) as Region[]) {
    regions[region] = { start: scratch, size: sizes[region] };
    scratch += roundUp(sizes[region], CACHE_LINE);
  }
  const itemExtents = [batches, quotientAbove(rows, blockRows), units] as const;
  const blocks = { unit, blockRows, blockColumns, blockDepth, packingColumns, keptBlocks, densest };
  return { tile, rows, columns, depth, itemExtents, ...blocks, regions, tables, scratch };
}

export const CACHE_LINE = 64;

const roundUp = (size: number, multiple: number): number => Math.ceil(size / multiple) * multiple;

export const quotientAbove = (size: Dim, divisor: Dim): Dim =>
  dims.floorDiv(dims.add(size, dims.sub(divisor, 1)), divisor);

/** The size that cuts `extent` into the fewest blocks of up to `most`, and evenly. It is a positive multiple. */
export function evenBlock(extent: Dim, most: number, multiple: number): Dim {
  const size = quotientAbove(extent, dims.max(dims.ceilDiv(extent, most), 1));
  return dims.mul(dims.max(dims.ceilDiv(size, multiple), 1), multiple);
}
