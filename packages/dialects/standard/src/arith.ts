// The arith dialect. Where MLIR leaves a result undefined, Weft defines it, so that no kernel traps:
//   x / 0 is -1 and x % 0 is x; MIN / -1 is MIN and MIN % -1 is 0;
//   a shift by the width or more gives 0, or the sign for `shrsi`;
//   a float converts to an integer by saturating, and NaN converts to 0.
import {
  attr,
  defineOp,
  dims,
  i1,
  isScalar,
  type AttributeParser,
  type Dim,
  type Op,
  type ScalarType,
  type ShapeAnalysis,
  type Value,
} from '@weft/ir-core';
import { scalarConstant, scalarValueOf } from './constant.ts';
import { binaryOp, castOp, isIn, permissions, unaryOp, verifyDomain, withElement } from './scalar-ops.ts';
import type { BinaryOp, BinaryRules, Domain } from './scalar-ops.ts';

export { constant } from './constant.ts';

interface IntegerRules extends Omit<BinaryRules, 'fold'> {
  /** The right operand that leaves the left as it is. */
  readonly identity?: bigint;
  readonly compute?: (lhs: bigint, rhs: bigint) => bigint;
}

function integerOp(name: string, { identity, compute, ...rules }: IntegerRules = {}): BinaryOp {
  return binaryOp(`arith.${name}`, 'integer', {
    ...rules,
    fold(lhs, rhs, builder) {
      const [a, b] = [scalarValueOf(lhs), scalarValueOf(rhs)];
      if (compute && typeof a === 'bigint' && typeof b === 'bigint' && isScalar(lhs.type)) {
        return scalarConstant(builder, lhs.type, compute(a, b));
      }
      if (identity === undefined) return undefined;
      return b === identity ? lhs : a === identity && rules.commutative ? rhs : undefined;
    },
  });
}

/** Truncating and unsigned operations agree with the flooring ones where nothing is negative. */
function onNaturals(operation: (lhs: Dim, rhs: Dim) => Dim): BinaryRules['symbolic'] {
  return (lhs, rhs) => (dims.isAtMost(0, lhs) && dims.isAtMost(0, rhs) ? operation(lhs, rhs) : undefined);
}

/** A formula leaves division by zero unspecified, but the op does not. */
function dividing(rule: BinaryRules['symbolic']): BinaryRules['symbolic'] {
  return (lhs, rhs) => (rhs === 0 ? undefined : rule?.(lhs, rhs));
}

/** `a - (a floordiv b) * b`, since arith has no op for the remainder of a flooring division. */
function modulo(dividend: Value, multiple: Value, shapes: ShapeAnalysis): Dim | undefined {
  const product = muli.match(multiple);
  const quotient = floordivsi.match(product?.lhs);
  if (!product || quotient?.lhs !== dividend) return undefined;
  const divisor = shapes.integerOf(quotient.rhs);
  const isModulo = divisor === shapes.integerOf(product.rhs) && dims.isAtMost(1, divisor);
  return isModulo ? dims.mod(shapes.integerOf(dividend), divisor) : undefined;
}

const commutative = true;

export const addi = integerOp('addi', { commutative, identity: 0n, compute: (a, b) => a + b, symbolic: dims.add });
export const subi = integerOp('subi', { identity: 0n, compute: (a, b) => a - b, symbolic: dims.sub, idiom: modulo });
export const muli = integerOp('muli', { commutative, identity: 1n, compute: (a, b) => a * b, symbolic: dims.mul });
export const divsi = integerOp('divsi', { identity: 1n, symbolic: dividing(onNaturals(dims.floorDiv)) });
export const divui = integerOp('divui', { identity: 1n, symbolic: dividing(onNaturals(dims.floorDiv)) });
export const floordivsi = integerOp('floordivsi', { identity: 1n, symbolic: dividing(dims.floorDiv) });
export const remsi = integerOp('remsi', { symbolic: dividing(onNaturals(dims.mod)) });
export const remui = integerOp('remui', { symbolic: dividing(onNaturals(dims.mod)) });
export const minsi = integerOp('minsi', { commutative, symbolic: dims.min });
export const maxsi = integerOp('maxsi', { commutative, symbolic: dims.max });
export const minui = integerOp('minui', { commutative, symbolic: onNaturals(dims.min) });
export const maxui = integerOp('maxui', { commutative, symbolic: onNaturals(dims.max) });
export const andi = integerOp('andi', { commutative, identity: -1n, compute: (a, b) => a & b });
export const ori = integerOp('ori', { commutative, identity: 0n, compute: (a, b) => a | b });
export const xori = integerOp('xori', { commutative, identity: 0n, compute: (a, b) => a ^ b });
export const shli = integerOp('shli', { identity: 0n });
export const shrsi = integerOp('shrsi', { identity: 0n });
export const shrui = integerOp('shrui', { identity: 0n });

/** `identity` must leave every operand as it is, -0 and NaN included. */
function floatOp(name: string, { identity, ...rules }: { identity?: number; commutative?: boolean } = {}): BinaryOp {
  const isIdentity = (value: Value): boolean => identity !== undefined && Object.is(scalarValueOf(value), identity);
  return binaryOp(`arith.${name}`, 'float', {
    ...rules,
    fold: (lhs, rhs) => (isIdentity(rhs) ? lhs : rules.commutative && isIdentity(lhs) ? rhs : undefined),
  });
}

export const addf = floatOp('addf', { commutative, identity: -0 });
export const subf = floatOp('subf', { identity: 0 });
export const mulf = floatOp('mulf', { commutative, identity: 1 });
export const divf = floatOp('divf', { identity: 1 });
export const remf = floatOp('remf');
export const minimumf = floatOp('minimumf', { commutative, identity: Infinity });
export const maximumf = floatOp('maximumf', { commutative, identity: -Infinity });
export const minnumf = floatOp('minnumf', { commutative });
export const maxnumf = floatOp('maxnumf', { commutative });
export const negf = unaryOp('arith.negf', 'float');

type CompareOp<Predicate> = Op<{ readonly predicate: Predicate; readonly lhs: Value; readonly rhs: Value }>;

function compareOp<const Predicate extends string>(
  name: string,
  domain: Domain,
  cases: Predicate[],
): CompareOp<Predicate> {
  const predicate = attr.enumeration<string>(cases);
  // Older MLIR puts the predicate in quotes.
  const parse = (parser: AttributeParser): string =>
    cases.find((each) => parser.accept(`"${each}"`)) ?? attr.parseWith(predicate, parser);
  return defineOp({
    name,
    operands: { lhs: 'one', rhs: 'one' },
    attributes: { predicate: { ...predicate, parse } },
    traits: ['pure'],
    format: ['$predicate `,` $lhs `,` $rhs', permissions, 'attr-dict `:` type($lhs)'],
    infer: ({ lhs }) => [withElement(lhs.type, i1)],
    verify: ({ lhs, rhs }, op) =>
      verifyDomain(domain, [lhs, rhs]) ?? (op.result.type !== withElement(lhs.type, i1) && 'must give i1'),
  }) as CompareOp<Predicate>;
}

// The order is MLIR's, since the generic form stores a predicate's position.
export const cmpi = compareOp('arith.cmpi', 'integer', [
  'eq',
  'ne',
  'slt',
  'sle',
  'sgt',
  'sge',
  'ult',
  'ule',
  'ugt',
  'uge',
]);
// prettier-ignore
export const cmpf = compareOp('arith.cmpf', 'float', [
  'false', 'oeq', 'ogt', 'oge', 'olt', 'ole', 'one', 'ord', 'ueq', 'ugt', 'uge', 'ult', 'ule', 'une', 'uno', 'true',
]);

export const select = defineOp({
  name: 'arith.select',
  operands: { condition: 'one', whenTrue: 'one', whenFalse: 'one' },
  traits: ['pure'],
  format: [
    '$condition `,` $whenTrue `,` $whenFalse attr-dict `:`',
    {
      parse: (parser, state) => (state.resultTypes = parser.types().slice(-1)),
      print: (printer, { condition }, op) =>
        printer.typesOf(condition.type === i1 ? op.results : [condition, op.result]),
    },
  ],
  infer: ({ whenTrue }) => [whenTrue.type],
  verify({ condition, whenTrue, whenFalse }, { result: { type } }) {
    if (condition.type !== i1 && condition.type !== withElement(type, i1)) return 'needs a condition of type i1';
    return (whenTrue.type !== type || whenFalse.type !== type) && `must choose between two values of type ${type.text}`;
  },
  fold({ condition, whenTrue, whenFalse }) {
    const known = whenTrue === whenFalse ? 1n : scalarValueOf(condition);
    return known === undefined ? undefined : known ? whenTrue : whenFalse;
  },
});

const isInteger = (type: ScalarType): boolean => type.kind === 'integer' && isIn('integer', type);
const isFloat = (type: ScalarType): boolean => type.kind === 'float';
const isIndexCast = (from: ScalarType, to: ScalarType): boolean =>
  (from.kind === 'index' && isInteger(to)) || (isInteger(from) && to.kind === 'index');

export const extsi = castOp('extsi', (from, to) => isInteger(from) && isInteger(to) && from.width < to.width);
export const extui = castOp('extui', (from, to) => isInteger(from) && isInteger(to) && from.width < to.width);
export const trunci = castOp('trunci', (from, to) => isInteger(from) && isInteger(to) && from.width > to.width);
export const extf = castOp('extf', (from, to) => isFloat(from) && isFloat(to) && from.width < to.width);
export const truncf = castOp('truncf', (from, to) => isFloat(from) && isFloat(to) && from.width > to.width);
export const sitofp = castOp('sitofp', (from, to) => isInteger(from) && isFloat(to));
export const uitofp = castOp('uitofp', (from, to) => isInteger(from) && isFloat(to));
export const fptosi = castOp('fptosi', (from, to) => isFloat(from) && isInteger(to));
export const fptoui = castOp('fptoui', (from, to) => isFloat(from) && isInteger(to));
export const bitcast = castOp('bitcast', (from, to) => from.width === to.width);
export const indexCast = castOp('index_cast', isIndexCast);
export const indexCastui = castOp('index_castui', isIndexCast);
