// A stable merge sort of each line, between two halves of scratch memory. Its merges have no branch on the data, and
// stay in bounds even if the comparison is not an order. Where only the start of the order is wanted, most elements are
// dropped after one comparison.
import { linalgExt } from '@weft/dialect-linalg';
import { dims, type Block, type Dim } from '@weft/ir-core';
import { byteWidth, computeType, type Value } from '@weft/kernel-ir';
import { Body, costOf, Evaluation, MEMORY_COST, rowMajor, storageOf, WORD } from '@weft/schedule-core';
import type { Index, KernelWriter, View } from '@weft/schedule-core';
import { forEachIndex, forEachItem, SCALAR_PENALTY } from '../loops.ts';
import type { Template } from '../template.ts';

/** The number of merging rounds to assume for a line of unknown length. */
const TYPICAL_ROUNDS = 8;

/** A selection gathers at least this many candidates between one sort and the next. */
const LEAST_BATCH = 32;

export const sort: Template = (dispatch) => {
  const op = dispatch.ordered;
  if (!op || !linalgExt.sort.is(op)) return undefined;
  const { outputs: operands, dimension, 'weft.prefix': prefix = Infinity } = linalgExt.sort.read(op);
  const shape = dispatch.shapeOf(operands[0]);
  const [length, lines] = [shape[dimension], shape.toSpliced(dimension, 1)];
  const room = prefix + Math.max(prefix, LEAST_BATCH);
  const selects = room < Math.min(dims.bounds(length).max, WORD.max);
  const [held, wanted] = selects ? [room, prefix].map((most) => dims.min(length, most)) : [length, length];
  // Each operand gets room for eight-byte elements, so that all of them are aligned.
  const buffers = operands.map((operand, at) => {
    const storage = computeType(storageOf(operand));
    return rowMajor('scratch', storage, [dims.mul(held, 2)], dims.mul(held, (16 * at) / byteWidth(storage)));
  });

  const sortLine = (k: KernelWriter, line: Index): void => {
    const at = (position: Dim): Index => line.toSpliced(dimension, 0, position);
    const read: Reader = (which, position) => new Evaluation(k).element(operands[which], at(position));
    let start: Dim = 0;
    if (selects) {
      select(k, buffers, read, { length, prefix, room }, op.body);
    } else {
      forEachIndex(k, [length], ([position]) =>
        buffers.forEach((buffer, which) => k.store(buffer, [position], read(which, position))),
      );
      start = k.symbol(mergeSort(k, buffers, k.value(length), op.body));
    }
    forEachIndex(k, [wanted], ([position]) => {
      for (const { value, view } of dispatch.outputs) {
        k.store(view, at(position), k.load(buffers[value.index], [dims.add(start, position)]));
      }
    });
  };

  const rounds = typeof held === 'number' ? Math.ceil(Math.log2(held + 1)) : TYPICAL_ROUNDS;
  const stepCost = SCALAR_PENALTY * (costOf(op.body) + 3 * MEMORY_COST * operands.length);
  return {
    items: dims.mul(dims.product(lines), dims.min(length, 1)),
    itemCost: dims.mul(dims.add(length, dims.mul(held, rounds)), stepCost),
    scratch: dims.add(dims.mul(held, 16 * operands.length), 8),
    write: (k) => forEachItem(k, lines, (line) => sortLine(k, line)),
  };
};

/** An element of one of the operands, in the line that is being sorted. */
type Reader = (operand: number, position: Dim) => Value;

/**
 * Leaves the first `prefix` elements of a line's order at the start of the buffers. Elements that precede the last of the
 * best so far are gathered after those, and whenever there are `room` in all, a sort cuts them down to `prefix` again.
 */
function select(
  k: KernelWriter,
  buffers: readonly View[],
  read: Reader,
  { length, prefix, room }: { length: Dim; prefix: number; room: number },
  precedes: Block,
): void {
  const { b } = k;
  const end = k.value(length);
  const gather = (from: Value, kept: Value): readonly Value[] =>
    b.forWithExits(from, end, 1, [from, kept], (step, [, count], exitIf) => {
      exitIf(b.eq(count, room), [step, count]);
      const position = k.counter(step, length);
      const argument = (at: number): Value =>
        at % 2 === 0 ? read(at >> 1, position) : k.load(buffers[at >> 1], [prefix - 1]);
      const isBetter = (): Value[] => new Body(new Evaluation(k)).run(precedes, argument);
      const [isCandidate] = b.if(b.eq(from, 0), () => [b.constant('i1', 1)], isBetter);
      const append = (): Value[] => {
        buffers.forEach((buffer, which) => k.store(buffer, [k.symbol(count)], read(which, position)));
        return [b.add(count, 1)];
      };
      return [b.add(step, 1), ...b.if(isCandidate, append, () => [count])];
    });
  b.while(
    [b.index(0), b.index(0)],
    ([seen]) => b.lt(seen, end),
    ([seen, kept]) => {
      const [reached, count] = gather(seen, kept);
      const [start, best] = [k.symbol(mergeSort(k, buffers, count, precedes)), b.min(count, prefix)];
      b.loop(0, best, 1, (step) => {
        const position = k.counter(step, prefix);
        for (const buffer of buffers) k.store(buffer, [position], k.load(buffer, [dims.add(start, position)]));
      });
      return [reached, best];
    },
  );
}

/** Sorts the first `length` elements of the buffers, and gives where the result starts: at 0 or at `length`. */
function mergeSort(k: KernelWriter, buffers: readonly View[], length: Value, precedes: Block): Value {
  const { b } = k;
  const elementsAt = (position: Value): Value[] => {
    const index = [k.symbol(position)];
    return buffers.map((buffer) => k.load(buffer, index));
  };
  const merge = (from: Value, to: Value, low: Value, width: Value): void => {
    const middle = b.add(low, b.min(width, b.sub(length, low)));
    const high = b.add(middle, b.min(width, b.sub(length, middle)));
    const [leftEnd, rightEnd] = [b.add(from, middle), b.add(from, high)];
    b.for(b.add(to, low), b.add(to, high), 1, [b.add(from, low), leftEnd], (target, [left, right]) => {
      // A run that is used up is read one past its end, and what is read there is ignored.
      const [lefts, rights] = [left, right].map(elementsAt);
      const [isBefore] = new Body(new Evaluation(k)).run(precedes, (at) => (at % 2 === 0 ? rights : lefts)[at >> 1]);
      const takesRight = b.and(b.lt(right, rightEnd), b.or(b.ge(left, leftEnd), isBefore));
      // Arithmetic, since an engine may turn a select into a branch, which would be mispredicted half the time.
      const advance = b.convertU(takesRight, 'i32');
      const [taken, index] = [elementsAt(b.add(left, b.and(b.sub(right, left), b.neg(advance)))), [k.symbol(target)]];
      buffers.forEach((buffer, at) => k.store(buffer, index, taken[at]));
      return [b.add(left, b.xor(advance, 1)), b.add(right, advance)];
    });
  };
  const [, start] = b.while(
    [b.index(1), b.index(0)],
    ([width]) => b.lt(width, length),
    ([width, from]) => {
      const [to, doubled] = [b.sub(length, from), b.add(width, width)];
      b.loop(0, length, doubled, (low) => merge(from, to, low, width));
      return [doubled, to];
    },
  );
  return start;
}
