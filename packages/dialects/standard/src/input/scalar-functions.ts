// The ops of arith, math and complex that input conversion expresses in those that kernels have.
import { attr, complexType, defineOp, elementOf, i1, type Op, type Type, type Value } from '@weft/ir-core';
import { binaryOp, castOp, permissions, unaryOp, verifyDomain, withElement, type Domain } from '../scalar-ops.ts';
import { typesOf, verifyTypes } from '../type-rules.ts';

export type ScalarFunction = Op<{ readonly operands: readonly Value[] }>;

interface Signature {
  /** One for each operand. Those of one domain have one type, unless there are no `results`. */
  readonly domains: readonly Domain[];
  /** From the first operand's element type. Without this, the result's type follows the word `to`. */
  readonly results?: (element: Type) => readonly Type[];
  /** The values whose types the syntax states: by default, the first operand. */
  readonly stated?: (operands: readonly Value[], results: readonly Value[]) => readonly Value[];
}

function scalarFunction(name: string, { domains, results, stated = ([first]) => [first] }: Signature): ScalarFunction {
  const resultTypes = ([first]: readonly Value[]): Type[] =>
    (first && results?.(elementOf(first.type)).map((element) => withElement(first.type, element))) ?? [];
  return defineOp({
    name,
    operands: { operands: 'many' },
    results: 'many',
    traits: ['pure'],
    format: [
      '$operands',
      permissions,
      'attr-dict `:`',
      {
        parse(parser, state) {
          parser.types();
          if (results) return;
          parser.expect('to');
          state.resultTypes = [parser.type()];
        },
        print(printer, { operands }, op) {
          printer.typesOf(stated(operands, op.results));
          if (!results) printer.token(`to ${op.result.type.text}`);
        },
      },
    ],
    infer: ({ operands }) => resultTypes(operands),
    verify({ operands }, op) {
      if (operands.length !== domains.length) return `takes ${domains.length} operands`;
      const peers = (at: number): Value[] =>
        results ? operands.filter((_, other) => domains[other] === domains[at]) : [operands[at]];
      return (
        domains.map((domain, at) => verifyDomain(domain, peers(at))).find(Boolean) ??
        (results ? verifyTypes('results', op.results, resultTypes(operands)) : verifyDomain('float', [op.result]))
      );
    },
  });
}

const same = (element: Type): Type[] => [element];
const twice = (element: Type): Type[] => [element, element];
const truth = (): Type[] => [i1];
const allOperands = (operands: readonly Value[]): readonly Value[] => operands;

/** Defines one op for each name, and keys it by that name. */
function family<const Name extends string, Definition>(
  dialect: string,
  names: readonly Name[],
  define: (name: string) => Definition,
): Record<Name, Definition> {
  return Object.fromEntries(names.map((name) => [name, define(`${dialect}.${name}`)])) as Record<Name, Definition>;
}

export const arith = {
  ...family('arith', ['ceildivsi', 'ceildivui'], (name) => binaryOp(name, 'integer')),
  ...family('arith', ['maximumnumf', 'minimumnumf'], (name) => binaryOp(name, 'float')),
  /** The low half of the whole product, then the high half. */
  ...family('arith', ['mulsi_extended', 'mului_extended'], (name) =>
    scalarFunction(name, { domains: ['integer', 'integer'], results: twice }),
  ),
  /** The wrapped result, then whether it wrapped. */
  ...family('arith', ['addui_extended', 'subui_extended'], (name) =>
    scalarFunction(name, { domains: ['integer', 'integer'], results: (type) => [type, i1], stated: (_, all) => all }),
  ),
  /** A conversion that multiplies or divides by the second operand, which is taken as a power of two. */
  ...family('arith', ['scaling_extf', 'scaling_truncf'], (name) =>
    scalarFunction(name, { domains: ['float', 'float'], stated: allOperands }),
  ),
  convertf: castOp('convertf', (from, to) => from.kind === 'float' && to.kind === 'float' && from.width === to.width),
};

export const math = {
  ...family(
    'math',
    ['acos', 'acosh', 'asin', 'asinh', 'atan', 'atanh', 'cosh', 'sinh', 'exp2', 'log2', 'log10'],
    (name) => unaryOp(name, 'float'),
  ),
  ...family('math', ['isnan', 'isinf', 'isfinite'], (name) =>
    scalarFunction(name, { domains: ['float'], results: truth }),
  ),
  ipowi: binaryOp('math.ipowi', 'integer'),
  fpowi: scalarFunction('math.fpowi', { domains: ['float', 'integer'], results: same, stated: allOperands }),
  fma: scalarFunction('math.fma', { domains: ['float', 'float', 'float'], results: same }),
  sincos: scalarFunction('math.sincos', { domains: ['float'], results: twice }),
  clampf: defineOp({
    name: 'math.clampf',
    operands: { value: 'one', min: 'one', max: 'one' },
    traits: ['pure'],
    format: ['$value `to` `[` $min `,` $max `]`', permissions, 'attr-dict `:` same-type'],
    verify: (_, op) => verifyDomain('float', [...op.operands, op.result]),
  }),
};

const part = (type: Type): Type[] => [type.kind === 'complex' ? type.element : type];

export const complex = {
  ...family(
    'complex',
    ['neg', 'conj', 'sign', 'sqrt', 'rsqrt', 'exp', 'expm1', 'log', 'log1p', 'sin', 'cos', 'tan', 'tanh'],
    (name) => unaryOp(name, 'complex'),
  ),
  ...family('complex', ['add', 'sub', 'mul', 'div', 'pow', 'atan2'], (name) => binaryOp(name, 'complex')),
  ...family('complex', ['re', 'im', 'abs', 'angle'], (name) =>
    scalarFunction(name, { domains: ['complex'], results: part }),
  ),
  ...family('complex', ['eq', 'neq'], (name) =>
    scalarFunction(name, { domains: ['complex', 'complex'], results: truth }),
  ),
  create: scalarFunction('complex.create', {
    domains: ['float', 'float'],
    results: (type) => [complexType(type)],
    stated: (_, results) => results,
  }),
  constant: defineOp({
    name: 'complex.constant',
    attributes: { value: attr.arrayOf(attr.any) },
    traits: ['pure'],
    format: '$value attr-dict `:` type(results)',
    verify({ value }, { results }) {
      const [type] = typesOf(results);
      const fits =
        value.length === 2 && value.every((each) => each.kind === 'float' && complexType(each.type) === type);
      return !fits && `needs two floats that make a ${type.text}`;
    },
  }),
};
