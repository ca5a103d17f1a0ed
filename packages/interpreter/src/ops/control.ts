// Control flow, calls, dispatches, checks and globals.
import type { Operation, Value } from '@weft/ir-core';
import { flow, flowTensor, sizesOf } from '@weft/dialect-flow';
import { cfAssert, func, scf, weftAssert } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { tensorFromValues, WeftError, type Tensor } from '@weft/module-format';
import { define, expectShape, fault, shapeFrom, type Frame, type Semantics } from '../semantics.ts';

const forLoop = define(scf.forOp, (fields, frame, op) => {
  const [lower, upper, step] = frame
    .getAll([fields.lower, fields.upper, fields.step])
    .map(({ data }) => BigInt(data[0]));
  if (step <= 0) fault(op, `needs a positive step, but has ${step}`);
  const { type } = frame.get(fields.lower);
  let carried = frame.getAll(fields.initial);
  for (let counter = lower; counter < upper; counter += step) {
    carried = frame.run(op.body, [tensorFromValues(type, [], [counter]), ...carried]);
  }
  return carried;
});

const whileLoop = define(scf.whileOp, ({ initial }, frame, { regions: [before, after] }) => {
  for (let carried = frame.getAll(initial); ;) {
    const [condition, ...forwarded] = frame.run(before.entry, carried);
    if (!condition.data[0]) return forwarded;
    carried = frame.run(after.entry, forwarded);
  }
});

const branch = define(scf.ifOp, ({ condition }, frame, op) => {
  const [block] = op.regions[frame.integer(condition) ? 0 : 1].blocks;
  return block ? frame.run(block, []) : [];
});

function check(frame: Frame, condition: Value, message: () => string): Tensor[] {
  if (!frame.integer(condition)) throw new WeftError(message());
  return [];
}

/** `results`, checked against the sizes that `op` states for them. */
function sized(op: Operation, frame: Frame, sizes: readonly Value[], results: Tensor[]): Tensor[] {
  op.results.forEach((value, at) => expectShape(op, results[at], shapeFrom(op, frame, value, sizesOf(sizes, value))));
  return results;
}

export const controlSemantics: readonly Semantics[] = [
  forLoop,
  whileLoop,
  branch,
  define(func.call, ({ callee, operands }, frame) => frame.call(callee, frame.getAll(operands))),
  define(flow.region, ({ resultSizes }, frame, op) => sized(op, frame, resultSizes, frame.run(op.body, []))),
  define(flow.dispatch, ({ entry_point: [executable], operands, resultSizes }, frame, op) =>
    sized(op, frame, resultSizes, frame.call(executable, frame.getAll(operands))),
  ),
  define(cfAssert, ({ condition, msg }, frame) => check(frame, condition, () => msg)),
  define(weftAssert, ({ condition, message, values }, frame) =>
    check(frame, condition, () =>
      message.replace(/\{(\d+)\}/g, (text, at: string) => (values[+at] ? `${frame.integer(values[+at])}` : text)),
    ),
  ),
  define(flowTensor.trace, ({ key, values }, frame) => {
    frame.trace(key, frame.getAll(values));
    return [];
  }),
  define(util.optimizationBarrier, ({ operands }, frame) => frame.getAll(operands)),
  define(util.load, ({ global }, frame) => frame.global(global)),
  define(util.store, ({ global, value }, frame) => {
    frame.setGlobal(global, frame.get(value));
    return [];
  }),
];
