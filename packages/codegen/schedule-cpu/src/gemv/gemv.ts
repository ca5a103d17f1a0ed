// The template for a few rows by packed weights, as in decoding. Each weight is used once, so it goes from memory
// straight into sums that stay in registers. Where the count of rows is dynamic, the kernel also holds the general product.
import { arith } from '@weft/dialect-standard';
import { dims, type Dim } from '@weft/ir-core';
import { byteWidth, type Value } from '@weft/kernel-ir';
import type { Dispatch, Index, KernelWriter } from '@weft/schedule-core';
import { unflatten } from '@weft/schedule-core';
import type { CpuCapabilities, Streaming } from '../capabilities.ts';
import { FEW_ROWS } from '../contraction/blocking.ts';
import { planContraction } from '../contraction/contraction.ts';
import { Epilogue } from '../contraction/epilogue.ts';
import { fitsHalfWord, range } from '../contraction/factor.ts';
import { factorOf } from '../contraction/operands.ts';
import type { Plan, Template } from '../template.ts';
import { FloatRows } from './float-rows.ts';
import { IntegerRows } from './integer-rows.ts';
import { mendSums } from './mend-sums.ts';
import { matchPackedProduct, type PackedProduct, type RowMultiplier } from './packed-product.ts';
import { PairedRows } from './paired-rows.ts';
import { partsOf } from './weights.ts';

/**
 * The panels that are summed at once are taken far apart, so that each is part of one long stream for the prefetcher. In
 * Wasm on Zen 5 one such stream reads 31 GB/s, two read 36 and four 34; two neighbouring panels read 18.
 */
const WASM_STREAMING: Streaming = { panels: 2, lead: 0 };

/** The most columns that are summed before the epilogue runs. Their sums fit the first cache. */
const BLOCK_COLUMNS = 4096;

/** A multiply-add that has a weight to itself costs about this many of those in a tile. */
const WEIGHT_COST = 3;

export const gemv: Template = (dispatch, cpu) => {
  const { lead } = cpu.streaming ?? WASM_STREAMING;
  const product = matchPackedProduct(dispatch, cpu.panelWidth, lead);
  const multiplier = product && multiplierFor(product);
  if (!multiplier) return undefined;
  const rows = dims.product(product.m.map((loop) => product.extents[loop]));
  const most = sharingOf(product, cpu)?.most ?? FEW_ROWS;
  if (dims.isAtMost(most + 1, rows)) return undefined;
  const few = planFewRows(dispatch, product, multiplier, rows, cpu);
  if (dims.isAtMost(rows, most)) return few;
  const many = planContraction(dispatch, cpu, false);
  return many && either(dims.less(rows, most + 1), few, many);
};

/** Only for weights that tiles would have to decode into memory. Where they read them as they lie, they win from three rows. */
function sharingOf({ type, weight }: PackedProduct, cpu: CpuCapabilities): Streaming['rows'] {
  return type === 'f32' && weight.definingOp ? cpu.streaming?.rows : undefined;
}

function multiplierFor(product: PackedProduct): RowMultiplier | undefined {
  const { nest, type, lhs, inputs } = product;
  if (type === 'f32') {
    const parts = partsOf(product);
    const word = parts.fields?.word;
    const isIntegers = arith.sitofp.match(product.element)?.operand.type.text === 'i16';
    return word && isIntegers ? new PairedRows(product, parts, word) : new FloatRows(product, parts);
  }
  const [row, weights] = inputs.quads ? [lhs, 1 - lhs].map((input) => factorOf(nest, input, type)) : [];
  if (!row || !fitsHalfWord(row) || !fitsHalfWord(weights)) return undefined;
  return new IntegerRows(product, !weights.widenings.at(0)?.unsigned);
}

/** `condition` is 1 or 0. */
function either(condition: Dim, whenTrue: Plan, whenFalse: Plan): Plan {
  const choose = (x: Dim, y: Dim): Dim => dims.add(dims.mul(condition, x), dims.mul(dims.sub(1, condition), y));
  return {
    items: choose(whenTrue.items, whenFalse.items),
    itemCost: choose(whenTrue.itemCost, whenFalse.itemCost),
    scratch: dims.max(whenTrue.scratch ?? 0, whenFalse.scratch ?? 0),
    write: (k) =>
      k.b.when(
        k.b.ne(k.value(condition), 0),
        () => whenTrue.write(k),
        () => whenFalse.write(k),
      ),
  };
}

function planFewRows(
  dispatch: Dispatch,
  product: PackedProduct,
  multiplier: RowMultiplier,
  rows: Dim,
  cpu: CpuCapabilities,
): Plan {
  const { nest, extents, type, panels, m } = product;
  const [width, streams] = [cpu.panelWidth, (cpu.streaming ?? WASM_STREAMING).panels];
  const shared = sharingOf(product, cpu);
  const mostRows = shared?.most ?? FEW_ROWS;
  const unit = streams * width;
  const epilogue = new Epilogue(dispatch, nest, product, [panels * width], type, unit, cpu);
  const pitch = Math.min(BLOCK_COLUMNS, panels * width);
  const depth = dims.product(product.k.map((loop) => extents[loop]));

  const sumsAt = (k: KernelWriter, row: Value): Value => k.b.advance(type, k.pointer('scratch'), k.b.mul(row, pitch));
  const copyAt = (k: KernelWriter, row: Value): Value =>
    k.b.advance('i8', sumsAt(k, k.b.index(mostRows)), k.b.mul(row, multiplier.rowBytes));

  const rowAt = (k: KernelWriter, row: Value): Index => {
    const sizes = m.map((loop) => k.value(extents[loop]));
    return unflatten(k.b, row, sizes).map((at, axis) => k.counter(at, extents[m[axis]]));
  };

  /** Sums `height` rows by `breadth` panels at a time. */
  const sumPanels = (k: KernelWriter, first: Value, count: Value, height: number, breadth: number): void => {
    const { b } = k;
    const distance = b.divU(b.add(count, breadth - 1), breadth);
    b.loop(0, distance, 1, (turn) => {
      // A stream that ends early repeats the last panel, and rows past the last repeat it.
      const places = range(breadth).map((stream) => b.min(b.add(turn, b.mul(distance, stream)), b.sub(count, 1)));
      const columns = places.map((place) => k.vector(dims.mul(k.counter(b.add(first, place), panels), width), width));
      b.loop(0, k.value(rows), height, (top) => {
        const numbers = range(height).map((at) => (at === 0 ? top : b.min(b.add(top, at), b.sub(k.value(rows), 1))));
        const copies = numbers.map((row) => copyAt(k, row));
        multiplier.multiply(k, copies, columns).forEach((sum, at) => {
          b.store(type, sumsAt(k, numbers[Math.floor(at / breadth)]), b.mul(places[at % breadth], width), sum);
        });
      });
    });
  };

  return {
    items: Math.ceil(panels / streams),
    itemCost: dims.product([rows, unit, dims.add(dims.mul(depth, WEIGHT_COST), epilogue.cost)]),
    scratch: mostRows * (pitch * byteWidth(type) + multiplier.rowBytes),
    write(k) {
      const { b } = k;
      // The copies last from one of a thread's chunks to the next.
      b.loop(0, b.select(b.lt(k.previous, 0), k.value(rows), 0), 1, (row) =>
        multiplier.copyRow(k, rowAt(k, row), copyAt(k, row)),
      );
      const end = b.min(b.mul(k.end, streams), panels);
      b.loop(b.mul(k.begin, streams), end, pitch / width, (first) => {
        const count = b.min(b.sub(end, first), pitch / width);
        // Rows that go together leave registers for half as many panels.
        b.when(
          shared ? b.gt(k.value(rows), FEW_ROWS) : b.constant('i1', 0),
          () => sumPanels(k, first, count, shared?.together ?? 1, streams / 2),
          () => sumPanels(k, first, count, 1, streams),
        );
        if (multiplier.rescales)
          b.loop(0, k.value(rows), 1, (row) => mendSums(k, product, rowAt(k, row), first, count, sumsAt(k, row)));
        epilogue.write(k, {
          batch: b.index(0),
          firstRow: b.index(0),
          rows: k.value(rows),
          firstColumn: b.mul(first, width),
          columns: b.mul(count, width),
          sums: sumsAt(k, b.index(0)),
          pitch: b.index(pitch),
        });
      });
    },
  };
}
