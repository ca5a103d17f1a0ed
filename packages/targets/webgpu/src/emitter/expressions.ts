// The operations that WGSL has, and their text. `legalise` builds the rest from these.
import { bitWidth, isFloat, isLanewise, supportsForms } from '@weft/kernel-ir';
import type { Expression, GpuOperations, Op } from '@weft/kernel-ir';
import { typeOf } from './values.ts';

type Form = (operands: readonly string[], expression: Expression) => string;
type Forms = Partial<Record<Op, Form>>;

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
  (operands, expression) => {
    const text = form(
      operands.map((operand) => `u32(${operand})`),
      expression,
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
  shrU: ([x, y], expression) => `i32(${shift('>>')([`u32(${x})`, y], expression)})`,
  // Two of `^` would cancel, and `|` would show which bits are set.
  opaque: ([x]) => `${x} + launch.zero`,
};

/** WGSL's other float functions are too loose, and even these get their guards from `legalise`. */
const FLOATS: Forms = {
  ...{ add: infix('+'), sub: infix('-'), mul: infix('*'), mulAdd: builtin('fma') },
  ...{ eq: infix('=='), lt: infix('<'), le: infix('<=') },
  ...{ floor: builtin('floor'), ceil: builtin('ceil'), trunc: builtin('trunc'), roundEven: builtin('round') },
  ...{ quickExp2: builtin('exp2'), quickRsqrt: builtin('inverseSqrt'), quickReciprocal: ([x]) => `1f / ${x}` },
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
  select: ([condition, x, y]) => `select(${y}, ${x}, ${condition})`,
  pack: (operands, expression) => `${typeOf(expression)}(${operands.join(', ')})`,
  splat: ([x], expression) => `${typeOf(expression)}(${x})`,
  exchange: ([x, mask], { type }) =>
    type === 'i1' ? `subgroupShuffleXor(i32(${x}), u32(${mask})) != 0` : `subgroupShuffleXor(${x}, u32(${mask}))`,
};

function formOf({ op, operands: [{ type }] }: Expression): Form | undefined {
  return ANY_TYPE[op] ?? (isFloat(type) ? FLOATS : type === 'i1' ? BOOLEANS : INTEGERS)[op];
}

export function expressionOf(expression: Expression, operands: readonly string[]): string {
  const form = formOf(expression);
  if (!form || (isLanewise(expression.op) && expression.lanes > 1)) throw new Error(`WGSL has no '${expression.op}'`);
  return form(operands, expression);
}

export const WGSL: GpuOperations = {
  saturates: false,
  hasLooseFloats: true,
  hasI64: false,
  supports: supportsForms(formOf),
};
