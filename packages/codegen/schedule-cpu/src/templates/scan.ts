// Running reductions. Each line is scanned in order; lines that lie side by side in memory share vectors.
import { linalgExt } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { dims, type Block, type Dim } from '@weft/ir-core';
import { byteWidth, computeType, type Value } from '@weft/kernel-ir';
import { Body, costOf, Evaluation, MEMORY_COST, storageOf, SUM_BLOCK } from '@weft/schedule-core';
import type { Index, KernelWriter } from '@weft/schedule-core';
import { chooseLanes, vectorItems } from '../loops.ts';
import type { Template } from '../template.ts';

export const scan: Template = (dispatch, cpu) => {
  const op = dispatch.ordered;
  if (!op || !linalgExt.scan.is(op)) return undefined;
  const { input, accumulator, dimension, inclusive } = linalgExt.scan.read(op);
  const shape = dispatch.shapeOf(input);
  const [length, lines] = [shape[dimension], shape.toSpliced(dimension, 1)];
  // Every partial sum is a result, so a long sum cannot go in blocks. It is carried in f64 instead.
  const isLongSum = isFloatSum(op.body) && !dims.isAtMost(length, SUM_BLOCK);
  const isWide = isLongSum || byteWidth(storageOf(input)) === 8;
  const lanes = dimension === lines.length ? 1 : chooseLanes(cpu, lines[lines.length - 1], dims.product(shape), isWide);
  const cover = vectorItems(lines, lanes);

  const scanLine = (k: KernelWriter, line: Index): void => {
    const { b } = k;
    const at = (position: Dim): Index => line.toSpliced(dimension, 0, position);
    const spread = (value: Value): Value => b.splat(value, k.lanesOf(line));
    const read = (position: Dim): Value => new Evaluation(k).element(input, at(position));
    const write = (result: number, index: Index, value: Value): void => {
      for (const output of dispatch.outputs)
        if (output.value === op.results[result]) k.store(output.view, index, value);
    };
    const initial = (): Value[] => [spread(new Evaluation(k).element(accumulator, line))];
    const widen = (value: Value): Value => (isLongSum ? b.convert(value, 'f64') : value);
    const narrow = (value: Value): Value => (isLongSum ? b.convert(value, computeType(storageOf(input))) : value);
    const run = (): readonly Value[] => {
      const [first] = inclusive ? [spread(read(0))] : initial();
      write(0, at(0), first);
      const last = b.for(1, k.value(length), 1, [widen(first)], (step, [running]) => {
        const position = k.counter(step, length);
        const next = widen(read(inclusive ? position : dims.sub(position, 1)));
        const [result] = new Body(new Evaluation(k)).run(op.body, (argument) => (argument === 0 ? running : next));
        write(0, at(position), narrow(result));
        return [spread(result)];
      });
      return last.map(narrow);
    };
    write(1, line, b.if(b.gt(k.value(length), 0), run, initial)[0]);
  };

  return {
    items: cover.items,
    itemCost: dims.product([cover.weight, length, costOf(op.body) + 2 * MEMORY_COST]),
    write: (k) => cover.forEach(k, (line) => scanLine(k, line)),
  };
};

function isFloatSum(body: Block): boolean {
  const sum = body.terminator.operands[0].definingOp;
  return sum !== undefined && arith.addf.is(sum) && body.arguments.every((term) => sum.operands.includes(term));
}
