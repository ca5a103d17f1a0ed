// Demoting i64. The program's integers are taken to fit 32 bits, so arithmetic that is right in the low bits converts.
// An op that reads the high bits is spared where its operand shows that it has some, as in a random generator or a hash.
import { arith, math } from '@weft/dialect-standard';
import { elementOf, UnsupportedError, type OpDefinition, type Operation } from '@weft/ir-core';
import type { Rules } from './conversion.ts';
import { constantOf, isArithmetic, type Dataflow, type Node } from './dataflow.ts';
import { boundsOf, IntegerConstants, isUnsignedPort } from './integer-constants.ts';
import { inputFacts, isExternal, isParameter, isPort } from './sparing.ts';

const NEGATIVE = 1;
/** It may be from 2^31 up to 2^32, which only an unsigned type holds. */
const HIGH = 2;
/** It was a 32-bit integer, widened perhaps to give arithmetic more room. */
const WIDENED = 4;
/** It comes of such arithmetic. */
const GROWN = 8;
const PRODUCT = 16;
/** It comes of a parameter, or of a constant that doesn't fit. Such a constant is an error unless its readers are spared. */
const LARGE = 32;
/** It is a pattern of 64 bits. */
const BITS = 64;
/** It is an argument, or the bits of a float, that has only been moved. */
const ARGUMENT = 128;
const FLOAT_BITS = 256;

const OVERFLOWING = GROWN | PRODUCT | LARGE | BITS;

/** The ops that read high bits, each with the facts about an operand that spare it. */
const READERS = new Map<OpDefinition, number>([
  ...[arith.minsi, arith.maxsi, arith.sitofp, arith.indexCast, math.absi].map((op) => [op, BITS | HIGH] as const),
  ...[arith.minui, arith.maxui, arith.uitofp, arith.indexCastui].map((op) => [op, BITS] as const),
  [arith.divsi, BITS | GROWN | HIGH],
  [arith.floordivsi, BITS | GROWN | HIGH],
  [arith.divui, BITS | GROWN],
  [arith.remsi, BITS | GROWN | PRODUCT | HIGH],
  [arith.remui, BITS | GROWN | PRODUCT],
  [arith.shrsi, OVERFLOWING | HIGH],
  [arith.shrui, OVERFLOWING | NEGATIVE],
]);

const WIDTH_DEPENDENT = new Set<OpDefinition>([arith.bitcast, math.ctlz, math.cttz, math.ctpop]);

export function integerRules(dataflow: Dataflow): Rules {
  const constants = new IntegerConstants(dataflow);
  return {
    factsOf,
    needsOldType,
    isWorthSparing: ({ facts }) => !fits(facts),
    companionsOf: (node) => node.sources.filter((source) => isSameFormula(source, node)),
    isUnsigned: ({ facts }) => !(facts & NEGATIVE),
    convertConstant: (constant, node, uses) => constants.convert(constant, node, uses),
  };
}

/** Whether 32 bits, and the facts, tell the whole value. */
function fits(facts: number): boolean {
  return !(facts & OVERFLOWING) && !(facts & NEGATIVE && facts & HIGH);
}

function factsOf(node: Node): number {
  if (isParameter(node)) return NEGATIVE | LARGE;
  if (isExternal(node)) return ARGUMENT | (isUnsignedPort(node) ? HIGH : NEGATIVE);
  if (isArithmetic(node.op)) return node.inputs.length > 0 ? computedFacts(node) : convertedFacts(node.op);
  const constant = constantOf(node.op);
  if (!constant) return inputFacts(node);
  const [least, greatest] = boundsOf(constant);
  const isLarge = least < -(2 ** 31) || greatest >= 2 ** 32;
  const isHigh = greatest >= 2 ** 31 && !isLarge;
  return inputFacts(node) | (least < 0 ? NEGATIVE : 0) | (isHigh ? HIGH : 0) | (isLarge ? LARGE : 0);
}

function convertedFacts(op: Operation): number {
  const from = elementOf(op.operands[0].type);
  const isWord = from.kind === 'integer' && from.width >= 32;
  if (arith.bitcast.is(op)) return BITS | FLOAT_BITS;
  if (arith.extui.is(op)) return isWord ? HIGH | WIDENED : 0;
  if (arith.extsi.is(op)) return isWord ? NEGATIVE | WIDENED : NEGATIVE;
  return arith.fptoui.is(op) || arith.indexCastui.is(op) ? HIGH : NEGATIVE;
}

function computedFacts(node: Node): number {
  const operands = node.sources.map(({ facts }) => facts & ~(ARGUMENT | FLOAT_BITS));
  const facts = operands.reduce((a, b) => a | b);
  const grown = facts & WIDENED ? GROWN : 0;
  switch (node.op.definition) {
    case arith.addi:
      return facts | grown;
    case arith.subi:
      return facts | grown | NEGATIVE;
    case arith.muli:
      return facts | grown | PRODUCT;
    case arith.andi:
      return operands.find((mask) => fits(mask) && !(mask & NEGATIVE)) ?? facts;
    case arith.remsi:
      return operands[1] | (operands[0] & ~(HIGH | WIDENED) ? NEGATIVE : 0);
    case arith.remui:
      return operands[1];
    case arith.shli:
      return facts | BITS;
    case arith.shrui:
      return operands[0] & NEGATIVE ? facts | BITS : operands[0];
    default:
      return WIDTH_DEPENDENT.has(node.op.definition) ? 0 : facts;
  }
}

function needsOldType(node: Node): boolean {
  const { op } = node;
  const facts = inputFacts(node);
  if (arith.bitcast.is(op) && facts & ARGUMENT) refuse(op, 'this reads an i64 argument as the bits of an f64');
  if (isPort(node) && facts & FLOAT_BITS) refuse(node.inputs[0].user, 'this gives the bits of an f64 as an i64');
  const predicate = arith.cmpi.match(op)?.predicate;
  if (predicate === 'eq' || predicate === 'ne') return !fits(facts & (BITS | NEGATIVE | HIGH));
  const sparing = predicate ? BITS | (predicate.startsWith('s') ? HIGH : 0) : (READERS.get(op.definition) ?? 0);
  const isReason = (source: Node): boolean => {
    // A constant that only an unsigned type holds does not excuse a signed op: it is an error.
    if (source.op.has('constant')) return (source.facts & ~HIGH & sparing) !== 0;
    return (source.facts & (isSameFormula(source, node) ? sparing | GROWN : sparing)) !== 0;
  };
  return WIDTH_DEPENDENT.has(op.definition) || (sparing !== 0 && node.sources.some(isReason));
}

/** A scalar on its way to another op of its block is none of the program's own values, and need not fit. */
function isSameFormula({ op, inputs }: Node, reader: Node): boolean {
  const computes = inputs.length > 0 && (isArithmetic(op) || arith.select.is(op));
  return computes && op.block === reader.op.block && op.result.type.kind !== 'tensor';
}

function refuse({ location }: Operation, what: string): never {
  throw new UnsupportedError(`${what}, so i64 can't be demoted to i32`, location, ['compile without the demotion']);
}
