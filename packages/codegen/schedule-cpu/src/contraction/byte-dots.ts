// Multiplies bytes by signed quads with the machine's own dot product, where that is exact: x64 with VNNI, and ARM with
// SDOT. Four steps are then one word of a plain matrix product, whose weights are read where they lie.
import type { LoopNest } from '@weft/dialect-linalg';
import { dims, type Dim } from '@weft/ir-core';
import { i32, pointerType, type Routine, type Value } from '@weft/kernel-ir';
import { offsetAt, type Dispatch, type KernelWriter, type View } from '@weft/schedule-core';
import type { ByteReading, CpuCapabilities } from '../capabilities.ts';
import type { Blocking } from './blocking.ts';
import { range, TOP_BITS, type Factor } from './factor.ts';
import { asMatrixProduct, type Loops, type MatrixProduct, type Strides } from './matrices.ts';
import { multiplyBlock, type Job } from './multiply.ts';
import { factorOf, type Operand } from './operands.ts';
import { PackedInputs, pointAt, QUAD } from './packed-inputs.ts';

const READING: Readonly<Record<ByteReading, number>> = { inexactly: 0, signed: 1, unsigned: 2 };

const WORDS: Factor = { storage: 'i32', widenings: [], sum: 'i32' };

export class ByteDots {
  private constructor(
    /** As the rows lie, and with the top bit of each of their bytes flipped. */
    private readonly products: readonly MatrixProduct[],
    private readonly views: readonly View[],
    private readonly panelStride: Dim,
    private readonly reading: number,
    private readonly machine: ByteReading | undefined,
  ) {}

  static of(
    dispatch: Dispatch,
    nest: LoopNest,
    loops: Loops,
    lhs: Operand,
    cpu: CpuCapabilities,
  ): ByteDots | undefined {
    const width = cpu.panelWidth;
    const packed = lhs.factor.sum === 'i32' ? PackedInputs.of(dispatch, nest, width) : undefined;
    const [quads, view] = [packed?.quads, packed?.quads && dispatch.viewOf(packed.quads.value)];
    if (!packed || !quads || !view || loops.batch.length > 0 || loops.n.length !== 1) return undefined;
    const [weights, rows] = [factorOf(nest, nest.inputs.indexOf(quads), 'i32'), lhs.factor];
    const step = packed.depthLoops[packed.depthLoops.length - 1];
    const isWhole = (offset: Dim): boolean => dims.mod(offset, QUAD) === 0;
    const liesInWords = lhs.byLoop[step] === 1 && [lhs.view.offset, ...lhs.byLoop.with(step, 0)].every(isWhole);
    if (readingOf(weights) !== READING.signed || !readingOf(rows) || lhs.border || !liesInWords) return undefined;

    const inWords = (offset: Dim): Dim => dims.floorDiv(offset, QUAD);
    const origin = pointAt(loops, [], 0, []);
    const start = offsetAt(view, quads.map.apply(origin));
    const strideOf = (loop: number, by: number): Dim =>
      inWords(dims.sub(offsetAt(view, quads.map.apply(origin.with(loop, by))), start));
    const [column] = loops.n;
    const panels = { loop: column, width, stride: strideOf(column, width) };
    const byLoop = origin.map((_, loop) => strideOf(loop, loop === step ? QUAD : 1));
    const right: Strides = { factor: WORDS, byLoop, panels };
    const shorter = { ...loops, extents: loops.extents.with(step, inWords(loops.extents[step])) };
    const products = [WORDS, { ...WORDS, flipsBytes: true }].map((factor) =>
      asMatrixProduct(shorter, { factor, byLoop: lhs.byLoop.map(inWords).with(step, 1) }, right, width),
    );
    const [{ panelStride }] = products;
    if (panelStride === undefined || !isWhole(start)) return undefined;
    const views = [lhs.view, { ...view, offset: start }].map((each): View => {
      return { ...each, storage: 'i32', offset: inWords(each.offset) };
    });
    return new ByteDots(products, views, panelStride, readingOf(rows), cpu.byteDots);
  }

  /** Sums a block, or has `otherwise` do it. Either way the sums are the same. */
  multiply(k: KernelWriter, inBytes: Blocking, block: Job, otherwise: () => void): void {
    const [{ b }, { views, products }] = [k, this];
    const depth = dims.floorDiv(inBytes.depth, QUAD);
    const tile = { ...inBytes.tile, paired: false, holdsQuads: true };
    const blocking = { ...inBytes, tile, depth, blockDepth: dims.min(inBytes.blockDepth, depth) };
    const multiplyFlipped = (): void => {
      multiplyBlock(k, products[1], blocking, views, block);
      b.loop(0, block.columns, tile.columns, (column) => {
        const number = b.divU(b.add(block.firstColumn, column), tile.columns);
        const offset = b.add(k.value(views[1].offset), b.mul(number, k.value(this.panelStride)));
        const [panel, sums] = [
          b.advance('i32', k.pointer(views[1].binding), offset),
          b.advance('i32', block.sums, column),
        ];
        b.call(undoFlip(tile.columns), [panel, k.value(depth), sums, block.rows, block.pitch]);
      });
    };
    const [reading] = this.machine ? [b.index(READING[this.machine])] : b.call(tryByteDots, []);
    b.when(b.eq(reading, READING.inexactly), otherwise, () =>
      b.when(b.eq(reading, this.reading), () => multiplyBlock(k, products[0], blocking, views, block), multiplyFlipped),
    );
  }
}

/** How a factor needs to be read. */
function readingOf({ storage, widenings }: Factor): number {
  if (storage !== 'i8' || widenings.length > 1) return READING.inexactly;
  return widenings.at(0)?.unsigned ? READING.unsigned : READING.signed;
}

/** Gives the `READING`. The extremes show any sum of a pair that saturates or wraps in 16 bits. */
const tryByteDots: Routine = {
  name: 'try_byte_dots',
  parameters: [],
  results: [i32],
  build(b) {
    const [firsts, seconds] = [
      [-128, 127, -128, 127],
      [255, 255, 128, 128],
    ];
    const [x, y] = [firsts, seconds].map((bytes) => b.pack(bytes.map((byte) => (byte & 0xff) * 0x01010101)));
    const sums = b.apply('dotBytes', x, y, 0);
    const isRead = (offset: number): Value =>
      b.not(b.any(b.ne(sums, b.pack(range(4).map((lane) => QUAD * firsts[lane] * (seconds[lane] - offset))))));
    return [b.select(isRead(0), READING.unsigned, b.select(isRead(256), READING.signed, READING.inexactly))];
  },
};

/**
 * Takes a panel, its depth in words, its sums, their count of rows and their pitch. Whichever way the machine reads, a flip
 * has added to each byte of a row what it makes of a top bit alone.
 */
function undoFlip(width: number): Routine {
  return {
    name: `undo_flip_${width}`,
    parameters: [pointerType, i32, pointerType, i32, i32],
    results: [],
    build(b, [panel, depth, sums, rows, pitch]) {
      const [excess] = b.for(0, depth, 1, [b.constant('i32', 0, width)], (step, [sum]) => [
        b.apply('dotBytes', b.load('i32', panel, b.mul(step, width), width), TOP_BITS, sum),
      ]);
      b.loop(0, rows, 1, (row) => {
        const place = b.advance('i32', sums, b.mul(row, pitch));
        b.store('i32', place, 0, b.sub(b.load('i32', place, 0, width), excess));
      });
      return [];
    },
  };
}
