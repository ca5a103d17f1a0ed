// Makes an `scf.for` of each `scf.while` that counts, so that the host need not read its condition back on every turn.
import { arith, cfAssert, indexConstant, scalarConstant, scalarValueOf, scf } from '@weft/dialect-standard';
import { tensor, typesOf, type BinaryOp } from '@weft/dialect-standard';
import { Builder, index, removeDeadCode, type Operation, type Pass, type ScalarType, type Value } from '@weft/ir-core';
import { cast } from '../dispatch/kernel-scalars.ts';
import { hostOps } from '../host-blocks.ts';
import { buildFill } from '../views.ts';
import { matchCounter, sliceWithin, type Counter } from './counters.ts';
import { isDefinedIn } from './edges.ts';
import { HostScalars, isScalarTensor } from './host-scalars.ts';

export const countLoops: Pass = {
  name: 'weft-uplift-while-to-for',
  summary: 'Rewrites a while loop that counts, on scalars or on tensors of rank 0, as a for loop.',
  run(module) {
    const loops = hostOps(module).filter((op) => scf.whileOp.is(op));
    const scalars = new HostScalars();
    for (const loop of loops) {
      if (!loop.block) continue;
      const counter = matchCounter(loop, scalars);
      scalars.forget(loop);
      if (counter && isCountable(counter)) uplift(loop, counter, scalars);
    }
    if (loops.length > 0) removeDeadCode(module);
  },
};

/** How far short of the end of its type's range a bound must be, for the counter to stop before it wraps. */
function overshootOf({ step, test }: Counter): bigint {
  return (step < 0n ? -step : step) - (test === 'inclusive' ? 0n : 1n);
}

/** The last bound at which the counter doesn't wrap. */
function limitOf(counter: Counter): bigint {
  const span = 1n << BigInt((counter.bound.type as ScalarType).width);
  const least = counter.isSigned ? -span / 2n : 0n;
  return counter.step > 0n ? least + span - 1n - overshootOf(counter) : least + overshootOf(counter);
}

/** A narrow counter may be meant to wrap, so that must be ruled out here. For a wide one, it is checked at run time. */
function isCountable(counter: Counter): boolean {
  const { width } = counter.bound.type as ScalarType;
  if (width === 1 || (width === 64 && !counter.isSigned)) return false;
  if (overshootOf(counter) === 0n) return true;
  // The least i64 has no negative, so its stride is no index.
  if (BigInt.asIntN(64, -counter.step) === counter.step) return false;
  const known = scalarValueOf(counter.bound);
  if (typeof known !== 'bigint') return width >= 32;
  const bound = counter.isSigned ? known : BigInt.asUintN(width, known);
  return counter.step > 0n ? bound <= limitOf(counter) : bound >= limitOf(counter);
}

const apply = (builder: Builder, op: BinaryOp, lhs: Value, rhs: Value): Value => op.build(builder, { lhs, rhs }).result;

function turnCount(builder: Builder, counter: Counter, start: Value, bound: Value): Value {
  const { step, test, isSigned } = counter;
  const ends = step > 0n ? [bound, start] : [start, bound];
  if (test === 'unequal') return cast(builder, arith.indexCastui, apply(builder, arith.subi, ends[0], ends[1]), index);
  const [high, low] = ends.map((end) => cast(builder, isSigned ? arith.indexCast : arith.indexCastui, end, index));
  const reach = apply(builder, arith.subi, high, low);
  const stride = step > 0n ? step : -step;
  const rounded = apply(
    builder,
    arith.addi,
    reach,
    scalarConstant(builder, index, test === 'inclusive' ? stride : stride - 1n),
  );
  const count = apply(builder, arith.floordivsi, rounded, scalarConstant(builder, index, stride));
  return apply(builder, arith.maxsi, count, indexConstant(builder, 0));
}

function counterAt(builder: Builder, { step }: Counter, start: Value, turn: Value): Value {
  const type = start.type as ScalarType;
  const turns = cast(builder, arith.indexCast, turn, type);
  return apply(builder, arith.addi, start, apply(builder, arith.muli, turns, scalarConstant(builder, type, step)));
}

/** A counter that wraps on its last step is short of the bound again, and the loop would have gone on. */
function requireEnd(builder: Builder, { step, test, isSigned }: Counter, last: Value, bound: Value): void {
  const predicate = `${isSigned ? 's' : 'u'}${step > 0n ? 'g' : 'l'}${test === 'inclusive' ? 't' : 'e'}` as const;
  const condition = arith.cmpi.build(builder, { predicate, lhs: last, rhs: bound }).result;
  cfAssert.build(builder, {
    condition,
    msg: `a loop's ${last.type.text} counter overflows before it passes its bound`,
  });
}

/** The first region runs at the start of each turn, and once more after the last, as it did. */
function uplift(loop: Operation, counter: Counter, scalars: HostScalars): void {
  const { position } = counter;
  const [before, after] = loop.regions.map(({ entry }) => entry);
  const builder = Builder.before(loop);
  const first = loop.operands[position];
  const start = isScalarTensor(first) ? scalars.elementOf(first) : first;
  const bound = outside(loop, counter.bound);
  const count = turnCount(builder, counter, start, bound);
  if (overshootOf(counter) > 0n && scalarValueOf(bound) === undefined)
    requireEnd(builder, counter, counterAt(builder, counter, start, count), bound);

  const counters: Value[] = [];
  const forwardedAt = (here: Builder, turn: Value, others: readonly Value[]): Value[] => {
    let value = counterAt(here, counter, start, turn);
    if (first.type.kind === 'tensor')
      counters.push((value = buildFill(here, value, { type: first.type, shape: first.type.shape })));
    return here.inline(before, others.toSpliced(position, 0, value)).slice(1);
  };
  const initial = loop.operands.toSpliced(position, 1);
  const body = builder.region([index, ...typesOf(initial)], (here, [turn, ...others]) => {
    forwardedAt(here, turn, others).forEach((value, at) => after.arguments[at].replaceAllUsesWith(value));
    for (const op of after.operations.slice(0, -1)) here.insert(op);
    scf.yieldOp.build(here, { operands: after.terminator.operands.toSpliced(position, 1) });
  });
  const [lower, step] = [0, 1].map((number) => indexConstant(builder, number));
  const counted = scf.forOp.build(builder, { lower, upper: count, step, initial }, { regions: [body] });
  loop.replaceWith(forwardedAt(builder, count, counted.results));

  forwardReadBacks(counted, scalars);
  scalars.forget(counted);
  removeDeadCode(counted);
  for (const value of counters) if (value.block) new HostScalars().replace(value);
}

/** `value`, which doesn't vary in `loop`, computed before it. */
function outside(loop: Operation, value: Value, copies = new Map<Value, Value>()): Value {
  const op = value.definingOp;
  if (!op || !isDefinedIn(loop, value) || copies.has(value)) return copies.get(value) ?? value;
  for (const operand of op.operands) outside(loop, operand, copies);
  return Builder.before(loop).clone(op, copies).results[value.index];
}

/** Computes on the host what the body reads back, where that follows from the counter and from values outside. */
function forwardReadBacks(loop: Operation, scalars: HostScalars): void {
  for (const op of hostOps(loop)) {
    const source = tensor.extract.match(op)?.source;
    const element = source && isScalarTensor(source) ? scalars.elementOf(source) : undefined;
    if (element && !sliceWithin(loop, element).some(({ definingOp }) => tensor.extract.is(definingOp)))
      op.replaceWith([element]);
  }
}
