// The operations that SPIR-V for Vulkan has, and their instructions. `legalise` builds the rest from these.
import { bitWidth, isFloat, supportsForms } from '@weft/kernel-ir';
import type { Expression, GpuOperations, LaneType, Op } from '@weft/kernel-ir';
import type { Code } from './code.ts';
import { Capability, Decoration, SCOPE, type Glsl, type Opcode } from './grammar.ts';
import type { Id } from './module.ts';
import type { Feature } from './profile.ts';

/** `type` is the result's. */
type Form = (code: Code, type: Id, operands: readonly Id[], expression: Expression) => Id;
type Forms = Partial<Record<Op, Form>>;

const core =
  (opcode: Opcode): Form =>
  (code, type, operands) =>
    code.value(opcode, type, ...operands);

const glsl =
  (name: keyof typeof Glsl): Form =>
  (code, type, operands) =>
    code.glsl(name, type, ...operands);

/** It may be neither fused with its neighbours nor reordered. */
const precise =
  (form: Form): Form =>
  (code, ...rest) => {
    const result = form(code, ...rest);
    code.module.decorate(result, Decoration.NoContraction);
    return result;
  };

const BOOLEANS: Forms = {
  ...{ and: core('LogicalAnd'), or: core('LogicalOr'), xor: core('LogicalNotEqual') },
  ...{ eq: core('LogicalEqual'), ne: core('LogicalNotEqual') },
};

const INTEGERS: Forms = {
  ...{ add: core('IAdd'), sub: core('ISub'), mul: core('IMul'), div: core('SDiv') },
  ...{ divU: core('UDiv'), remU: core('UMod'), eq: core('IEqual'), ne: core('INotEqual') },
  ...{ lt: core('SLessThan'), le: core('SLessThanEqual'), ltU: core('ULessThan'), leU: core('ULessThanEqual') },
  ...{ and: core('BitwiseAnd'), or: core('BitwiseOr'), xor: core('BitwiseXor') },
  ...{ shl: core('ShiftLeftLogical'), shr: core('ShiftRightArithmetic'), shrU: core('ShiftRightLogical') },
  // Vulkan leaves OpSRem undefined for a negative operand.
  rem: (code, type, [x, y]) => code.value('ISub', type, x, code.value('IMul', type, code.value('SDiv', type, x, y), y)),
};

/** Both searches give all ones for zero. */
const WORDS: Forms = {
  ...INTEGERS,
  ...{ min: glsl('SMin'), max: glsl('SMax'), minU: glsl('UMin'), maxU: glsl('UMax'), popcount: core('BitCount') },
  clz: (code, type, [x]) => code.word('ISub', 31, code.glsl('FindUMsb', type, x)),
  ctz: (code, type, [x]) => code.glsl('UMin', type, code.glsl('FindILsb', type, x), code.module.number(32)),
  // The writer adds the launch's zero as a second operand.
  opaque: core('IAdd'),
};

const FLOATS: Forms = {
  ...{ eq: core('FOrdEqual'), lt: core('FOrdLessThan'), le: core('FOrdLessThanEqual'), mulAdd: glsl('Fma') },
  ...{ trunc: glsl('Trunc'), roundEven: glsl('RoundEven') },
};

/** Vulkan promises as little of these as WGSL does, so they get the same guards from `legalise`. */
const SINGLES: Forms = {
  ...FLOATS,
  ...{ add: core('FAdd'), sub: core('FSub'), mul: core('FMul') },
  ...{ quickExp2: glsl('Exp2'), quickRsqrt: glsl('InverseSqrt'), floor: glsl('Floor'), ceil: glsl('Ceil') },
  quickReciprocal: (code, type, [x]) => code.value('FDiv', type, code.module.constant('f32', 1), x),
};

/**
 * A kernel with these asks for zeros' signs, infinities and NaNs to be kept. Subnormals may still be flushed, and
 * quotients and roots only estimated, so `legalise` builds those.
 */
const DOUBLES: Forms = {
  ...FLOATS,
  ...{ add: precise(core('FAdd')), sub: precise(core('FSub')), mul: precise(core('FMul')) },
  ...{ neg: core('FNegate'), abs: glsl('FAbs'), ne: core('FUnordNotEqual') },
};

/** Or a compiler could take a rounding and a widening to cancel. */
const convertFloat = precise(core('FConvert'));

const convert: Form = (code, type, [x], expression) => {
  const [{ op, type: to }, from] = [expression, expression.operands[0].type];
  const sign = op === 'convert' ? 'S' : 'U';
  if (isFloat(from))
    return isFloat(to) ? convertFloat(code, type, [x], expression) : code.value(`ConvertFTo${sign}`, type, x);
  if (isFloat(to)) return code.value(`Convert${sign}ToF`, type, x);
  if (from === 'i64' || to === 'i64') return code.value(to === 'i64' ? `${sign}Convert` : 'UConvert', type, x);
  if (bitWidth(to) > bitWidth(from)) return x;
  const spare = 32 - bitWidth(to);
  return code.word('ShiftRightArithmetic', code.word('ShiftLeftLogical', x, spare), spare);
};

/** An f16 and a pair of them, which can be cast to a word with no 16-bit integer between. */
function halfTypes({ module }: Code): [half: Id, pair: Id] {
  module.need('float16', Capability.Float16);
  const half = module.intern('TypeFloat', undefined, 16);
  return [half, module.vector(half, 2)];
}

const ANY_TYPE: Forms = {
  ...{ convert, convertU: convert, bitcast: core('Bitcast'), select: core('Select'), pack: core('CompositeConstruct') },
  splat: (code, type, [x], { lanes }) => code.value('CompositeConstruct', type, ...Array<Id>(lanes).fill(x)),
  extract: (code, type, [x], { immediates: [lane] }) => code.value('CompositeExtract', type, x, lane),
  exchange(code, type, operands) {
    code.module.need('subgroups', Capability.GroupNonUniformShuffle);
    return code.value('GroupNonUniformShuffleXor', type, code.module.number(SCOPE.subgroup), ...operands);
  },
  fromBits(code, type, [x]) {
    const [half, pair] = halfTypes(code);
    return code.value('FConvert', type, code.value('CompositeExtract', half, code.value('Bitcast', pair, x), 0));
  },
  toBits(code, _, [x], expression) {
    const [half, pair] = halfTypes(code);
    const rounded = convertFloat(code, half, [x], expression);
    const both = code.word('Bitcast', code.value('CompositeConstruct', pair, rounded, rounded));
    return code.word('ShiftRightArithmetic', both, 16);
  },
};

const FORMS: Partial<Record<LaneType, Forms>> = { i1: BOOLEANS, i64: INTEGERS, f32: SINGLES, f64: DOUBLES };

function formOf({ op, operands: [{ type }] }: Expression): Form | undefined {
  return ANY_TYPE[op] ?? (FORMS[type] ?? WORDS)[op];
}

export function writeExpression(code: Code, expression: Expression, operands: readonly Id[]): Id {
  const form = formOf(expression);
  if (!form) throw new Error(`SPIR-V has no '${expression.op}'`);
  return form(code, code.module.typeOf(expression), operands, expression);
}

export function operationsOf(features: ReadonlySet<Feature>): GpuOperations {
  return {
    hasI64: features.has('int64'),
    hasLooseFloats: true,
    saturates: false,
    supports: supportsForms(formOf, features.has('float16')),
  };
}
