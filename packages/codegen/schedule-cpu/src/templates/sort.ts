// A stable merge sort of each line, between two halves of scratch memory. Its merges have no branch on the data, and
// stay in bounds even if the comparison is not an order.
import { linalgExt } from '@weft/dialect-linalg';
import { dims, type Block, type Dim } from '@weft/ir-core';
import { byteWidth, computeType, type Value } from '@weft/kernel-ir';
import { costOf, MEMORY_COST } from '../dispatch/survey.ts';
import { rowMajor, storageOf, type Index, type View } from '../dispatch/views.ts';
import { Body } from '../evaluation/body.ts';
import { Evaluation } from '../evaluation/evaluation.ts';
import type { KernelWriter } from '../evaluation/kernel-writer.ts';
import { forEachIndex, forEachItem, SCALAR_PENALTY } from '../loops.ts';
import type { Template } from '../template.ts';

/** The number of merging rounds to assume for a line of unknown length. */
const TYPICAL_ROUNDS = 8;

export const sort: Template = (dispatch) => {
  const op = dispatch.ordered;
  if (!op || !linalgExt.sort.is(op)) return undefined;
  const { outputs: operands, dimension } = linalgExt.sort.read(op);
  const shape = dispatch.shapeOf(operands[0]);
  const [length, lines] = [shape[dimension], shape.toSpliced(dimension, 1)];
  // Each operand gets room for eight-byte elements, so that all of them are aligned.
  const buffers = operands.map((operand, at) => {
    const storage = computeType(storageOf(operand));
    return rowMajor('scratch', storage, [dims.mul(length, 2)], dims.mul(length, (16 * at) / byteWidth(storage)));
  });

  const sortLine = (k: KernelWriter, line: Index): void => {
    const at = (position: Dim): Index => line.toSpliced(dimension, 0, position);
    forEachIndex(k, [length], ([position]) => {
      operands.forEach((operand, which) =>
        k.store(buffers[which], [position], new Evaluation(k).element(operand, at(position))),
      );
    });
    const start = k.symbol(mergeSort(k, buffers, k.value(length), op.body));
    forEachIndex(k, [length], ([position]) => {
      for (const { value, view } of dispatch.outputs) {
        k.store(view, at(position), k.load(buffers[value.index], [dims.add(start, position)]));
      }
    });
  };

  const rounds = typeof length === 'number' ? Math.ceil(Math.log2(length + 1)) : TYPICAL_ROUNDS;
  const stepCost = SCALAR_PENALTY * (costOf(op.body) + 3 * MEMORY_COST * operands.length);
  return {
    items: dims.mul(dims.product(lines), dims.min(length, 1)),
    itemCost: dims.mul(length, rounds * stepCost),
    scratch: dims.add(dims.mul(length, 16 * operands.length), 8),
    write: (k) => forEachItem(k, lines, (line) => sortLine(k, line)),
  };
};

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
