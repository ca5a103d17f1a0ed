// The operations that CUDA has, and their text. `legalise` builds the rest from these.
import { bitWidth, isFloat, narrowFloatTypes, supportsForms } from '@weft/kernel-ir';
import type { Expression, GpuOperations, LaneType, Op } from '@weft/kernel-ir';
import { typeOf } from './values.ts';

type Form = (operands: readonly string[], expression: Expression) => string;
type Forms = Partial<Record<Op, Form>>;

const operator =
  (symbol: string): Form =>
  ([x, y]) =>
    y === undefined ? `${symbol}${x}` : `${x} ${symbol} ${y}`;

const call =
  (name: string): Form =>
  (operands) =>
    `${name}(${operands.join(', ')})`;

/** One of C's functions, whose name for f32 ends in `f`. */
const maths =
  (name: string): Form =>
  (operands, expression) =>
    call(expression.type === 'f32' ? `${name}f` : name)(operands, expression);

const signedType = (type: LaneType): string => (type === 'i64' ? 'i64' : 'i32');

/** The same operation on the operands read as signed. */
const signed =
  (form: Form): Form =>
  (operands, expression) => {
    const text = form(
      operands.map((operand) => `(${signedType(expression.operands[0].type)})${operand}`),
      expression,
    );
    return expression.type === 'i1' ? text : `(${typeOf(expression)})(${text})`;
  };

/** A shift by the width or more is undefined in C++, even if its result is not used. */
const shift =
  (symbol: string): Form =>
  ([x, y], { type, operands: [, { literal }] }) => {
    const mask = bitWidth(type) - 1;
    return `${x} ${symbol} ${literal === undefined ? `(${y} & ${mask})` : BigInt(literal) & BigInt(mask)}`;
  };

const BOOLEANS: Forms = {
  ...{ and: operator('&'), or: operator('|'), xor: operator('^'), eq: operator('=='), ne: operator('!=') },
};

const NUMBERS: Forms = {
  ...{ add: operator('+'), sub: operator('-'), mul: operator('*'), eq: operator('=='), ne: operator('!=') },
};

const INTEGERS: Forms = {
  ...BOOLEANS,
  ...NUMBERS,
  ...{ div: signed(operator('/')), rem: signed(operator('%')), lt: signed(operator('<')), le: signed(operator('<=')) },
  ...{ divU: operator('/'), remU: operator('%'), ltU: operator('<'), leU: operator('<=') },
  ...{ shl: shift('<<'), shrU: shift('>>'), shr: signed(shift('>>')) },
};

const WORDS: Forms = {
  ...INTEGERS,
  ...{ clz: signed(call('__clz')), popcount: ([x]) => `(u32)__popc(${x})` },
  ctz: ([x]) => `(u32)__popc(~${x} & (${x} - 1u))`,
};

const FLOATS: Forms = {
  ...NUMBERS,
  ...{ div: operator('/'), neg: operator('-'), lt: operator('<'), le: operator('<=') },
  ...{ mulAdd: maths('fma'), sqrt: maths('sqrt'), abs: maths('fabs'), copysign: maths('copysign') },
  ...{ floor: maths('floor'), ceil: maths('ceil'), trunc: maths('trunc'), roundEven: maths('rint') },
};

const SINGLES: Forms = {
  ...FLOATS,
  ...{ quickExp2: call('exp2f'), quickRsqrt: call('rsqrtf'), quickReciprocal: ([x]) => `__fdividef(1.0f, ${x})` },
  quickLogistic: ([x]) => `__fdividef(1.0f, 1.0f + exp2f(${x}))`,
};

const convert: Form = ([x], expression) => {
  const [{ op, type }, from] = [expression, expression.operands[0].type];
  const [cast, spare] = [`(${typeOf(expression)})`, 32 - bitWidth(type)];
  if (spare > 0) return `${cast}((i32)(${x} << ${spare}) >> ${spare})`;
  if (op === 'convertU' || (isFloat(from) && isFloat(type))) return `${cast}${x}`;
  return `${cast}(${signedType(isFloat(from) ? type : from)})${x}`;
};

const BIT_CASTS: Partial<Record<LaneType, (x: string) => string>> = {
  f32: (x) => `__uint_as_float(${x})`,
  i32: (x) => `__float_as_uint(${x})`,
  f64: (x) => `__longlong_as_double((i64)${x})`,
  i64: (x) => `(u64)__double_as_longlong(${x})`,
};

const vector: Form = (operands, expression) =>
  `${typeOf(expression)}{${Array.from({ length: expression.lanes }, (_, lane) => operands[lane] ?? operands[0]).join(', ')}}`;

const ANY_TYPE: Forms = {
  ...{ convert, convertU: convert, pack: vector, splat: vector },
  bitcast: ([x], { type }) => BIT_CASTS[type]?.(x) ?? x,
  select: ([condition, x, y]) => `${condition} ? ${x} : ${y}`,
  exchange: ([x, mask], { type }) => {
    const shuffle = (word: string): string => `__shfl_xor_sync(0xffffffffu, ${word}, (i32)${mask})`;
    return type === 'f32' ? `__uint_as_float(${shuffle(`__float_as_uint(${x})`)})` : shuffle(`(u32)${x}`);
  },
  fromBits: ([x]) => `widen_f16((u16)${x})`,
  toBits: ([x]) => `(u32)(short)round_f16(${x})`,
  multiplyMatrices: (operands, expression) =>
    call(`multiply_${narrowFloatTypes[expression.immediates[0]]}`)(operands, expression),
};

const FORMS: Partial<Record<LaneType, Forms>> = { i1: BOOLEANS, i64: INTEGERS, f32: SINGLES, f64: FLOATS };

function formOf({ op, operands: [{ type }] }: Expression): Form | undefined {
  return ANY_TYPE[op] ?? (FORMS[type] ?? WORDS)[op];
}

export function expressionOf(expression: Expression, operands: readonly string[]): string {
  const form = formOf(expression);
  if (!form) throw new Error(`CUDA has no '${expression.op}'`);
  return form(operands, expression);
}

export function operationsOf(convertsHalves: boolean): GpuOperations {
  return { hasI64: true, saturates: false, supports: supportsForms(formOf, convertsHalves) };
}
