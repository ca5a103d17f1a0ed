// What the families of arith and math ops share: their syntax and their type rules.
import {
  defineOp,
  elementOf,
  isScalar,
  tensorType,
  UnsupportedError,
  type Builder,
  type Dim,
  type Directive,
  type Op,
  type Operation,
  type ScalarType,
  type ShapeAnalysis,
  type Type,
  type Value,
} from '@weft/ir-core';

export type Domain = 'integer' | 'float' | 'complex';

export function isIn(domain: Domain, type: Type): boolean {
  const element = elementOf(type);
  if (domain !== 'integer') return element.kind === domain;
  return element.kind === 'index' || (element.kind === 'integer' && element.signedness === 'signless');
}

/** Checks that `values` have one type, in `domain`. */
export function verifyDomain(domain: Domain, values: readonly Value[]): string | undefined {
  const { type } = values[0];
  const other = values.find((value) => value.type !== type);
  if (other) return `needs one type throughout, but has ${type.text} and ${other.type.text}`;
  return isIn(domain, type)
    ? undefined
    : `needs ${{ integer: 'signless integers', float: 'floats', complex: 'complex numbers' }[domain]}, but has ${type.text}`;
}

/** A tensor of the same shape with another element type; for a scalar, that type itself. */
export function withElement(type: Type, element: Type): Type {
  return type.kind === 'tensor' ? tensorType(type.shape, element) : element;
}

const DIRECTED_ROUNDINGS = ['downward', 'upward', 'toward_zero', 'to_nearest_away'];

/** `fastmath<...>`, `overflow<...>`, `exact` and `nneg` only permit optimisations, so they are read and dropped. */
export const permissions: Directive<unknown> = {
  parse(parser) {
    const rounding = DIRECTED_ROUNDINGS.find((word) => parser.accept(word));
    if (rounding) throw new UnsupportedError(`the rounding mode ${rounding} is not supported`);
    ['exact', 'nneg', 'to_nearest_even'].some((word) => parser.accept(word));
    if (parser.accept('fastmath') || parser.accept('overflow')) parser.bracketed();
  },
  print: () => undefined,
};

/** The definition of an op with one operand. */
export type UnaryOp = Op<{ readonly operand: Value }>;
/** The definition of an op with two operands. */
export type BinaryOp = Op<{ readonly lhs: Value; readonly rhs: Value }>;

export function unaryOp(name: string, domain: Domain): UnaryOp {
  return defineOp({
    name,
    operands: { operand: 'one' },
    traits: ['pure'],
    format: ['$operand', permissions, 'attr-dict `:` same-type'],
    infer: ({ operand }) => [operand.type],
    verify: ({ operand }, op) => verifyDomain(domain, [operand, op.result]),
  });
}

export interface BinaryRules {
  readonly commutative?: boolean;
  readonly fold?: (lhs: Value, rhs: Value, builder: Builder) => Value | undefined;
  /** The op's meaning on indices, where it has one. */
  readonly symbolic?: (lhs: Dim, rhs: Dim) => Dim | undefined;
  /** A better formula than `symbolic` gives, where the op ends a known sequence of ops. */
  readonly idiom?: (lhs: Value, rhs: Value, shapes: ShapeAnalysis) => Dim | undefined;
}

export function binaryOp(
  name: string,
  domain: Domain,
  { commutative, fold, symbolic, idiom }: BinaryRules = {},
): BinaryOp {
  return defineOp({
    name,
    operands: { lhs: 'one', rhs: 'one' },
    traits: commutative ? ['pure', 'commutative'] : ['pure'],
    format: ['$lhs `,` $rhs', permissions, 'attr-dict `:` same-type'],
    infer: ({ lhs }) => [lhs.type],
    verify: ({ lhs, rhs }, op: Operation) => verifyDomain(domain, [lhs, rhs, op.result]),
    fold: fold && (({ lhs, rhs }, _, builder) => fold(lhs, rhs, builder)),
    integer:
      symbolic &&
      (({ lhs, rhs }, shapes) =>
        lhs.type.kind === 'index'
          ? (idiom?.(lhs, rhs, shapes) ?? symbolic(shapes.integerOf(lhs), shapes.integerOf(rhs)))
          : undefined),
  });
}

export function castOp(name: string, isValid: (from: ScalarType, to: ScalarType) => boolean): UnaryOp {
  return defineOp({
    name: `arith.${name}`,
    operands: { operand: 'one' },
    traits: ['pure'],
    format: ['$operand', permissions, 'attr-dict `:` type($operand) `to` type(results)'],
    verify({ operand }, { result }) {
      const [from, to] = [elementOf(operand.type), elementOf(result.type)];
      const fits = isScalar(from) && isScalar(to) && isValid(from, to) && withElement(operand.type, to) === result.type;
      return !fits && `can't convert ${operand.type.text} to ${result.type.text}`;
    },
  });
}
