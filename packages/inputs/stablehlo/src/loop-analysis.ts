// What a `stablehlo.while` does with its carried values, as far as it shows without converting the loop.
import { stablehlo } from '@weft/dialect-stablehlo';
import { func } from '@weft/dialect-standard';
import { i32, i64, type Block, type Operation, type SymbolTable, type Value } from '@weft/ir-core';

/** `base` plus a constant. Without a base, it is the constant. */
export interface Offset {
  readonly base?: Value;
  readonly offset: number;
}

/** The loop runs until the counter reaches or passes the limit, which never changes. */
export interface Count {
  /** Which carried value counts. */
  readonly counter: number;
  readonly step: number;
  /** Its base is an operand of the loop, or another value from outside it. */
  readonly limit: Offset;
}

export interface LoopFacts {
  /** What an iteration adds to each carried value, where that is a constant. 0 means that the value never changes. */
  readonly steps: readonly (number | undefined)[];
  readonly count?: Count;
}

/** Longer chains of additions and calls are left unexplained, which bounds the time that tracing takes. */
const MAX_DEPTH = 8;

function isCounterType({ tensorType: { shape, element } }: Value): boolean {
  return shape.length === 0 && (element === i32 || element === i64);
}

/** Follows `value` back through calls and additions of constants, to a value of its own function. */
function trace(value: Value, symbols: SymbolTable, depth = MAX_DEPTH): Offset {
  const op = value.definingOp;
  const opaque = { base: value, offset: 0 };
  if (!op || depth === 0) return opaque;
  const follow = (operand: Value): Offset => trace(operand, symbols, depth - 1);
  if (func.call.is(op)) {
    const { body } = symbols.get(func.call.read(op).callee);
    const inner = follow(body.terminator.operands[value.index]);
    if (!inner.base) return inner;
    if (inner.base.owner !== body) return opaque;
    const outer = follow(op.operands[inner.base.index]);
    return { base: outer.base, offset: outer.offset + inner.offset };
  }
  if (stablehlo.convert.is(op) && op.operands[0].type === value.type) return follow(op.operands[0]);
  if (!isCounterType(value)) return opaque;
  if (stablehlo.constant.is(op)) {
    const offset = Number(stablehlo.constant.read(op).value.at(0));
    return Math.abs(offset) < 2 ** 31 ? { offset } : opaque;
  }
  const sign = stablehlo.add.is(op) ? 1 : stablehlo.subtract.is(op) ? -1 : 0;
  if (sign === 0) return opaque;
  const [lhs, rhs] = op.operands.map(follow);
  if (rhs.base && (lhs.base || sign < 0)) return opaque;
  return { base: lhs.base ?? rhs.base, offset: lhs.offset + sign * rhs.offset };
}

export function analyseLoop(loop: Operation, symbols: SymbolTable): LoopFacts {
  const [condition, body] = loop.regions.map((region) => region.entry);
  const steps = body.terminator.operands.map((yielded, at) => {
    const { base, offset } = trace(yielded, symbols);
    return base === body.arguments[at] && Math.abs(offset) < 2 ** 31 ? offset : undefined;
  });
  return { steps, count: countOf(loop, condition, steps, symbols) };
}

function countOf(
  loop: Operation,
  condition: Block,
  steps: LoopFacts['steps'],
  symbols: SymbolTable,
): Count | undefined {
  const comparison = stablehlo.compare.match(condition.terminator.operands[0]);
  // Counting skips the condition, so it must hold nothing else that could fail.
  if (!comparison || !isCounterType(comparison.lhs) || condition.operations.slice(0, -1).some((op) => !op.has('pure')))
    return undefined;
  const relation = comparison.comparison_direction;
  if (relation === 'EQ' || relation === 'NE') return undefined;
  const sides = [comparison.lhs, comparison.rhs];
  for (const [side, counter] of sides.entries()) {
    const step = counter.owner === condition ? steps[counter.index] : undefined;
    const direction = relation.startsWith('L') === (side === 0) ? 1 : -1;
    if (!step || Math.sign(step) !== direction) continue;
    const { base, offset } = trace(sides[1 - side], symbols);
    // A sum could wrap around, which the count would miss.
    if (base && offset !== 0) continue;
    if (base?.block === condition && (base.owner !== condition || steps[base.index] !== 0)) continue;
    const limit = {
      base: base?.block === condition ? loop.operands[base.index] : base,
      offset: offset + (relation.endsWith('E') ? direction : 0),
    };
    return { counter: counter.index, step, limit };
  }
  return undefined;
}
