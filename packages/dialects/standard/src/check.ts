// The checks of self-checking programs, in the syntax of both IREE and StableHLO. `weft check` gives them their meaning.
import { attr, defineOp, f64, scalarAttribute } from '@weft/ir-core';
import type { Attribute, Codec, Directive, Parser, Value } from '@weft/ir-core';
import { verifyTypes } from './type-rules.ts';

const bound: Codec<number> = {
  description: 'a number',
  decode: (attribute) =>
    attribute.kind === 'float' || attribute.kind === 'integer' ? Number(attribute.value) : undefined,
  encode: (value) => scalarAttribute(f64, value),
};

const tolerances = { tolerance: attr.optional(bound), atol: attr.optional(bound), rtol: attr.optional(bound) };

/**
 * Reads `(%a, %b, atol 0.1) : type` as IREE writes it, and `%a, %b, tolerance = 0.1 : type` as StableHLO does. A constant
 * may stand for the second operand. It prints the first, with the bounds in the attribute dictionary.
 */
function syntax<Fields>(...operandNames: readonly string[]): [Directive<Fields>] {
  const directive: Directive<Fields> = {
    parse(parser, { fields, attributes }) {
      const isBracketed = parser.accept('(');
      const operands = parseArguments(parser, attributes);
      if (operands.length !== operandNames.length)
        parser.expected(operandNames.length > 1 ? 'two operands' : 'one operand');
      operandNames.forEach((name, at) => Object.assign(fields, { [name]: operands[at] }));
      if (isBracketed) parser.expect(')');
      if (parser.peek('{')) Object.assign(attributes, parser.dictionary());
      if (!parser.accept(':')) return;
      parser.typesOf(operands.slice(0, 1));
      if (parser.accept(',')) parser.typesOf(operands.slice(1));
    },
    print(printer, _, { operands, attributes }) {
      const constant = attributes.value ? [printer.attributeText(attributes.value)] : [];
      printer.write(`(${[...operands.map((operand) => printer.name(operand)), ...constant].join(', ')})`);
      printer.attributes(attributes, { except: ['value'] });
      printer.token(`: ${operands[0].type.text}`);
    },
  };
  return [directive];
}

function parseArguments(parser: Parser, attributes: Record<string, Attribute>): Value[] {
  const operands: Value[] = [];
  do {
    if (parser.peek('%')) operands.push(parser.operand());
    else if (parser.peek('dense') || parser.peek('#')) attributes.value = parser.attribute();
    else {
      const name = parser.word();
      if (!/^(tolerance|[ar]tol|m(in|ax)_ulp_difference)$/.test(name)) parser.expected(`a bound, not '${name}'`);
      parser.accept('=');
      attributes[name] = scalarAttribute(f64, Number(parser.numberText()));
    }
  } while (parser.accept(','));
  return operands;
}

function sameTypes({ lhs, rhs }: { lhs: Value; rhs: Value }): string | undefined {
  return verifyTypes('an expected value', [rhs], [lhs.type]);
}

const pair = { operands: { lhs: 'one', rhs: 'one' }, results: 0, verify: sameTypes } as const;
const single = { operands: { lhs: 'one' }, results: 0 } as const;

export const expectEq = defineOp({ name: 'check.expect_eq', ...pair, format: syntax('lhs', 'rhs') });

export const expectAlmostEq = defineOp({
  name: 'check.expect_almost_eq',
  ...pair,
  attributes: tolerances,
  format: syntax('lhs', 'rhs'),
});

export const expectClose = defineOp({
  name: 'check.expect_close',
  ...pair,
  attributes: { min_ulp_difference: attr.withDefault(bound, 0), max_ulp_difference: attr.withDefault(bound, 1) },
  format: syntax('lhs', 'rhs'),
});

export const expectEqConst = defineOp({
  name: 'check.expect_eq_const',
  ...single,
  attributes: { value: attr.dense },
  format: syntax('lhs'),
});

export const expectAlmostEqConst = defineOp({
  name: 'check.expect_almost_eq_const',
  ...single,
  attributes: { value: attr.dense, ...tolerances },
  format: syntax('lhs'),
});

/** The first two take a scalar, and the last a tensor. */
export const [expectTrue, expectFalse, expectAllTrue] = ['true', 'false', 'all_true'].map((name) =>
  defineOp({ name: `check.expect_${name}`, ...single, format: syntax('lhs') }),
);
