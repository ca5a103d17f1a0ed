// Demoting floats. Arithmetic on the program's data converts. What is spared is work whose error would be far more than
// a rounding of its result: formulas tuned to the old type, and the making of positions, angles and random numbers.
import { linalg } from '@weft/dialect-linalg';
import { arith, func, isControlFlow, math } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { elementCount, f16, roundFloat } from '@weft/ir-core';
import type { Block, FloatType, OpDefinition, Operation } from '@weft/ir-core';
import type { Constant, Rules } from './conversion.ts';
import { constantOf, isArithmetic, type Dataflow, type Node } from './dataflow.ts';
import { convertFloats, standingOf, type FloatDemotion } from './float-constants.ts';
import { declaredTypeOf, inputFacts, isExternal } from './sparing.ts';

/** It comes of data that has the new type, so keeping the old one would not make it more exact. */
const ROUNDED = 1;
/** It comes of an integer: a position, a size or random bits. */
const COUNTED = 2;
/** It comes of a narrower float. */
const WIDENED = 4;
/** It is a constant beyond the normal range of the new type, that has only been moved. */
const TINY = 8;
const HUGE = 16;

/** A constant with more elements than an operand's sizes or scales have is data. */
const MOST_SETTINGS = 16;

/** Ordinary ops, such as a logistic or a complex product, lower to no more arithmetic than this. */
const MOST_PLAIN_OPS = 8;

/** The ops that magnify an error, each with the origins of an operand that spare it. */
const SENSITIVE = new Map<OpDefinition, number>([
  ...[arith.fptosi, arith.fptoui, math.floor, math.ceil, math.trunc, math.round, math.roundeven].map(
    (op) => [op, COUNTED | WIDENED] as const,
  ),
  ...[math.sin, math.cos, math.tan, math.log, math.log1p, arith.cmpf].map((op) => [op, COUNTED] as const),
]);

const SCALING = new Set<OpDefinition>([arith.mulf, arith.divf]);
const BOUNDING = new Set<OpDefinition>([arith.minimumf, arith.maximumf, arith.minnumf, arith.maxnumf, arith.cmpf]);

export function floatRules({ nodes }: Dataflow, demotion: FloatDemotion): Rules {
  const bodies = new Map<Block | undefined, Node[]>();
  for (const node of nodes) {
    if (!isInParallelBody(node.op) || !(isArithmetic(node.op) || arith.select.is(node.op))) continue;
    if (!bodies.get(node.op.block)?.push(node)) bodies.set(node.op.block, [node]);
  }
  const formulas = new Set([...bodies.values()].filter((body) => isFormula(body, demotion.to)).flat());
  return {
    factsOf: (node) => factsOf(node, demotion),
    needsOldType: (node) =>
      formulas.has(node) || isSensitive(node) || needsRange(node, demotion) || isFixedPort(node, demotion),
    isWorthSparing: ({ facts }) => !(facts & ROUNDED),
    // A body that computes in the old type rounds only once, at its end.
    companionsOf({ op }) {
      const body = op.has('constant') ? undefined : bodies.get(op.block);
      if (body) bodies.delete(op.block);
      return body ?? [];
    },
    convertConstant: (constant, node, uses) => convertFloats(constant, demotion, node, uses),
  };
}

/** Whether `op` is in the body of an op that computes each element by itself. */
function isInParallelBody({ parent }: Operation): boolean {
  while (parent && isControlFlow(parent)) parent = parent.parent;
  if (!parent || func.func.is(parent) || util.initializer.is(parent)) return false;
  return linalg.generic.match(parent)?.iterator_types.includes('reduction') !== true;
}

function factsOf(node: Node, demotion: FloatDemotion): number {
  const { op } = node;
  if (isExternal(node) || util.global.is(op) || util.optimizationBarrier.is(op)) return ROUNDED;
  if (isConversion(node)) return arith.extf.is(op) ? WIDENED : arith.truncf.is(op) ? ROUNDED : COUNTED;
  if (isArithmetic(op)) return inputFacts(node) & ~(TINY | HUGE);
  const constant = constantOf(op);
  if (!constant) return inputFacts(node);
  if (constant.kind === 'dense' && !constant.isSplat) return elementCount(constant.type) > MOST_SETTINGS ? ROUNDED : 0;
  const value = firstOf(constant);
  if (Math.abs(value) < demotion.leastNormal) return roundFloat(value, demotion.to) === value ? 0 : TINY;
  const standing = standingOf(value, demotion);
  return standing === 'huge' || standing === 'mask' ? HUGE : 0;
}

function firstOf(constant: Constant): number {
  return Number(constant.kind === 'dense' ? constant.at(0) : constant.value);
}

/** Whether the node makes the old type out of another. */
function isConversion({ op, inputs }: Node): boolean {
  return inputs.length === 0 && isArithmetic(op);
}

/** A long body with constants that the new type would round: an approximation, with its coefficients and thresholds. */
function isFormula(body: readonly Node[], to: FloatType): boolean {
  const isInexact = ({ op }: Node): boolean => {
    const constant = constantOf(op);
    return constant?.kind === 'float' && !Object.is(roundFloat(constant.value, to), constant.value);
  };
  return body.length > MOST_PLAIN_OPS && body.some(({ sources }) => sources.some(isInexact));
}

function isSensitive(node: Node): boolean {
  const { op, facts, sources, values } = node;
  if (arith.bitcast.is(op)) return true;
  if (facts & ROUNDED || !isArithmetic(op)) return false;
  // A body that converts its own operands to the old type does so for the sake of that type.
  const isWidenedHere = values.length > 0 && sources.some((each) => isConversion(each) && each.op.block === op.block);
  return (isWidenedHere && isInParallelBody(op)) || (facts & (SENSITIVE.get(op.definition) ?? 0)) !== 0;
}

/** A product may fit although one factor does not. */
function needsRange(node: Node, { isLenient }: FloatDemotion): boolean {
  const [facts, { definition }] = [inputFacts(node), node.op];
  if (facts & TINY && SCALING.has(definition)) return true;
  return isLenient && (facts & HUGE) !== 0 && (SCALING.has(definition) || BOUNDING.has(definition));
}

/** Callers have no complex type of f16. */
function isFixedPort(node: Node, { to }: FloatDemotion): boolean {
  return to === f16 && declaredTypeOf(node)?.kind === 'complex';
}
