// Arithmetic on f32 and f64. A register holds a float as the signed integer with its bits.

import { arith, math } from '@weft/dialect-standard';
import { f32, type Value } from '@weft/ir-core';
import type { FloatOperator, NumberRegister } from '@weft/module-format';
import { scalarRule } from './integers.ts';
import type { Rule, Rules, Translation } from './translation.ts';

const bitsOf = ({ type }: Value): 32 | 64 => (type === f32 ? 32 : 64);

function apply(translation: Translation, operator: FloatOperator, lhs: Value, rhs: Value): NumberRegister {
  const [result, [left, right]] = [translation.builder.newNumber(), translation.numbers([lhs, rhs])];
  translation.builder.emit({ op: 'float', operator, bits: bitsOf(lhs), result, left, right });
  return result;
}

function binary(operator: FloatOperator): Rule {
  return scalarRule(({ operands: [lhs, rhs] }, translation) => apply(translation, operator, lhs, rhs));
}

/** Combines the bits with a mask, which is made from the sign bit extended to the left. */
function onSign(operator: 'xor' | 'and', maskOf: (sign: bigint) => bigint): Rule {
  return scalarRule(({ operands: [operand] }, translation) => {
    const { builder } = translation;
    const sign = -1n << BigInt(bitsOf(operand) - 1);
    return builder.binary(operator, translation.number(operand), builder.constant(maskOf(sign)));
  });
}

/** Two floats are less, equal, greater or unordered. Each predicate holds for some of those. */
// prettier-ignore
const RELATIONS: Readonly<Record<string, string>> = {
  false: '', oeq: '=', ogt: '>', oge: '>=', olt: '<', ole: '<=', one: '<>', ord: '<=>',
  uno: '?', ueq: '?=', ugt: '?>', uge: '?>=', ult: '?<', ule: '?<=', une: '?<>', true: '?<=>',
};

const compare = scalarRule((op, translation) => {
  const { predicate, lhs, rhs } = arith.cmpf.read(op);
  const { builder } = translation;
  const tests = { '<': ['lt', lhs, rhs], '=': ['eq', lhs, rhs], '>': ['lt', rhs, lhs] } as const;
  // One that holds for unordered floats is the negation of one that does not.
  const isNegated = RELATIONS[predicate].includes('?');
  return Object.entries(tests)
    .filter(([relation]) => RELATIONS[predicate].includes(relation) !== isNegated)
    .map(([, [operator, left, right]]) => apply(translation, operator, left, right))
    .reduce((result, holds) => builder.binary('xor', result, holds), builder.constant(Number(isNegated)));
});

export const floatRules: Rules = [
  [arith.addf, binary('add')],
  [arith.subf, binary('sub')],
  [arith.mulf, binary('mul')],
  [arith.divf, binary('div')],
  [arith.minimumf, binary('min')],
  [arith.maximumf, binary('max')],
  [arith.negf, onSign('xor', (sign) => sign)],
  [math.absf, onSign('and', (sign) => ~sign)],
  [arith.cmpf, compare],
  [arith.bitcast, scalarRule(({ operands: [operand] }, translation) => translation.number(operand))],
];
