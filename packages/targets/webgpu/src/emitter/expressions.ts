// The operations that WGSL has, and their text. `legalise` builds the rest from these.
import { bitWidth, isFloat, isLanewise, isRightOnWords, narrowFloatTypes } from '@weft/kernel-ir';
import type { Expression, KernelCapabilities, Op } from '@weft/kernel-ir';
import { FLOATS } from './floats.ts';
import type { Prelude } from './prelude.ts';
import { typeOf } from './values.ts';

export type Form = (operands: readonly string[], expression: Expression, prelude: Prelude) => string;
export type Forms = Partial<Record<Op, Form>>;

const infix =
  (operator: string): Form =>
  ([x, y]) =>
    `${x} ${operator} ${y}`;
const builtin =
  (name: string): Form =>
  (operands) =>
    `${name}(${operands.join(', ')})`;

/** The same operation on the operands read as unsigned. */
const unsigned =
  (form: Form): Form =>
  (operands, expression, prelude) => {
    const text = form(
      operands.map((operand) => `u32(${operand})`),
      expression,
      prelude,
    );
    return expression.type === 'i1' ? text : `i32(${text})`;
  };

const shift =
  (operator: string): Form =>
  ([x, y], { operands: [, { literal }] }) =>
    `${x} ${operator} ${literal === undefined ? `u32(${y})` : `${Number(literal) & 31}u`}`;

const BOOLEANS: Forms = { and: infix('&'), or: infix('|'), xor: infix('!='), eq: infix('=='), ne: infix('!=') };

const INTEGERS: Forms = {
  ...BOOLEANS,
  ...{ add: infix('+'), sub: infix('-'), mul: infix('*'), div: infix('/'), rem: infix('%'), xor: infix('^') },
  ...{ lt: infix('<'), le: infix('<='), min: builtin('min'), max: builtin('max'), abs: builtin('abs') },
  ...{ ltU: unsigned(infix('<')), leU: unsigned(infix('<=')), divU: unsigned(infix('/')), remU: unsigned(infix('%')) },
  ...{ minU: unsigned(builtin('min')), maxU: unsigned(builtin('max')), shl: shift('<<'), shr: shift('>>') },
  ...{ clz: builtin('countLeadingZeros'), ctz: builtin('countTrailingZeros'), popcount: builtin('countOneBits') },
  shrU: ([x, y], expression, prelude) => `i32(${shift('>>')([`u32(${x})`, y], expression, prelude)})`,
};

const convert: Form = ([x], { op, type, operands: [source] }) => {
  const spare = 32 - bitWidth(type);
  if (isFloat(source.type) === isFloat(type))
    return bitWidth(type) < bitWidth(source.type) ? `(${x} << ${spare}u) >> ${spare}u` : x;
  return `${typeOf({ type, lanes: 1 })}(${op === 'convertU' ? `u32(${x})` : x})`;
};

const ANY_TYPE: Forms = {
  convert,
  convertU: convert,
  bitcast: ([x], expression) => `bitcast<${typeOf(expression)}>(${x})`,
  fromBits: ([x]) => `unpack2x16float(u32(${x})).x`,
  select: ([condition, x, y]) => `select(${y}, ${x}, ${condition})`,
  pack: (operands, expression) => `${typeOf(expression)}(${operands.join(', ')})`,
  splat: ([x], expression) => `${typeOf(expression)}(${x})`,
  exchange: ([x, mask], { type }) =>
    type === 'i1' ? `subgroupShuffleXor(i32(${x}), u32(${mask})) != 0` : `subgroupShuffleXor(${x}, u32(${mask}))`,
};

function formOf({ op, operands: [{ type }] }: Expression): Form | undefined {
  return ANY_TYPE[op] ?? (isFloat(type) ? FLOATS : type === 'i1' ? BOOLEANS : INTEGERS)[op];
}

export function expressionOf(expression: Expression, operands: readonly string[], prelude: Prelude): string {
  const form = formOf(expression);
  if (!form || (isLanewise(expression.op) && expression.lanes > 1)) throw new Error(`WGSL has no '${expression.op}'`);
  return form(operands, expression, prelude);
}

export const WGSL: Omit<KernelCapabilities, 'constantIndices'> = {
  saturates: false,
  supports(expression) {
    const { op, type, operands, immediates } = expression;
    if (op === 'select' || op === 'bitcast') return true;
    if (op === 'fromBits') return narrowFloatTypes[immediates[0]] === 'f16';
    const isConversion = op === 'convert' || op === 'convertU';
    if (isConversion && (type === 'i1' || operands[0].type === 'i1')) return false;
    return formOf(expression) !== undefined && isRightOnWords(expression) !== false;
  },
};
