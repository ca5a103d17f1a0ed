// The operations of the kernel IR. None traps, whatever its operands. Integers are read as signed unless the name
// ends in U.

export interface ArithmeticTraits {
  readonly arity: 1 | 2 | 3;
  readonly domain: 'integer' | 'float' | 'any';
  readonly commutative?: boolean;
  /** The result is an i1, not of the operands' type. */
  readonly comparison?: boolean;
}

const integerUnary: ArithmeticTraits = { arity: 1, domain: 'integer' };
const floatUnary: ArithmeticTraits = { arity: 1, domain: 'float' };
const unary: ArithmeticTraits = { arity: 1, domain: 'any' };
const integerBinary: ArithmeticTraits = { arity: 2, domain: 'integer' };
const floatBinary: ArithmeticTraits = { arity: 2, domain: 'float' };
const binary: ArithmeticTraits = { arity: 2, domain: 'any' };
const commutative = (traits: ArithmeticTraits): ArithmeticTraits => ({ ...traits, commutative: true });
const comparison = (traits: ArithmeticTraits): ArithmeticTraits => ({ ...traits, comparison: true });

/** Lane-wise operations whose operands all have one type. */
export const arithmetic = {
  add: commutative(binary),
  sub: binary,
  mul: commutative(binary),
  /** a * b + c, rounded once or twice as the target likes. */
  mulAdd: { arity: 3, domain: 'any' } as ArithmeticTraits,
  /** On integers, x / 0 has all bits set and MIN / -1 is MIN. */
  div: binary,
  divU: integerBinary,
  /** Takes the sign of the dividend. On integers, x % 0 is x and MIN % -1 is 0. */
  rem: binary,
  remU: integerBinary,
  /** On floats, a NaN propagates and -0 is below +0. */
  min: commutative(binary),
  max: commutative(binary),
  minU: commutative(integerBinary),
  maxU: commutative(integerBinary),
  /** Ignores an operand that is NaN. */
  minNum: commutative(floatBinary),
  maxNum: commutative(floatBinary),
  /** b < a ? b : a, which is one instruction on most machines. A NaN is kept from a and dropped from b. */
  pickMin: floatBinary,
  /** a < b ? b : a. */
  pickMax: floatBinary,
  abs: unary,
  neg: unary,

  and: commutative(integerBinary),
  or: commutative(integerBinary),
  xor: commutative(integerBinary),
  /** The amount is unsigned. Shifting by the width or more shifts every bit out. */
  shl: integerBinary,
  shr: integerBinary,
  shrU: integerBinary,
  clz: integerUnary,
  ctz: integerUnary,
  popcount: integerUnary,
  /** Its operand. Where floats are loose, the target's compiler can tell nothing about an i32 that comes from this. */
  opaque: integerUnary,
  /** Reads each operand as two signed halves, and adds the product of the low ones to that of the high ones. */
  dotHalves: commutative(integerBinary),
  /**
   * On vectors of i32: c plus the four products of a's signed bytes and b's bytes, as the machine's own instruction gives
   * it. b's may be signed or not, pairs may overflow 16 bits, and a target that has none gives c. A kernel must try it first.
   */
  dotBytes: { arity: 3, domain: 'integer' } as ArithmeticTraits,

  /** With a NaN operand only `ne` holds. */
  eq: commutative(comparison(binary)),
  ne: commutative(comparison(binary)),
  lt: comparison(binary),
  le: comparison(binary),
  ltU: comparison(integerBinary),
  leU: comparison(integerBinary),

  copysign: floatBinary,
  floor: floatUnary,
  ceil: floatUnary,
  trunc: floatUnary,
  /** Ties go away from zero. */
  round: floatUnary,
  roundEven: floatUnary,
  sqrt: floatUnary,
  rsqrt: floatUnary,
  cbrt: floatUnary,
  exp: floatUnary,
  /** 2^x for an f32 that is at most 128, within a few ulps and an error as large as a rounding of x. It may flush to zero. */
  quickExp2: floatUnary,
  /** 1 / (1 + 2^x) for an f32, likewise. */
  quickLogistic: floatUnary,
  /** 1 / x for an f32 from 2^-126 to 2^126, within 2.5 ulps. It is zero or subnormal above that. */
  quickReciprocal: floatUnary,
  /** 1 / √x for a positive normal f32, within 2 ulps. */
  quickRsqrt: floatUnary,
  expm1: floatUnary,
  log: floatUnary,
  log1p: floatUnary,
  tanh: floatUnary,
  erf: floatUnary,
  erfc: floatUnary,
  sin: floatUnary,
  cos: floatUnary,
  tan: floatUnary,
  atan2: floatBinary,
  pow: floatBinary,
};

/** The name of an operation in `arithmetic`. */
export type ArithmeticOp = keyof typeof arithmetic;

/** Lane-wise operations whose result type is not their operand's. */
export type ConversionOp =
  /** Between any two number types. Integers extend or truncate. Floats saturate to integers, and NaN gives 0. */
  | 'convert'
  | 'convertU'
  | 'bitcast'
  /** From f32 or f64 to the bits of the nearest narrow float, whose place in `narrowFloatTypes` is the immediate. */
  | 'toBits'
  /** From those bits to f32. */
  | 'fromBits';

export type VectorOp =
  /** (scalar) */
  | 'splat'
  /** (one scalar for each lane) */
  | 'pack'
  /** (vector), with the lane as its immediate. */
  | 'extract'
  /** (first, second), with an immediate for each result lane that counts through both operands. */
  | 'shuffle'
  /** (mask): whether any lane is set. */
  | 'any';

export type MemoryOp =
  /** (pointer, index), with the bytes in an element as its immediate. */
  | 'advance'
  /** (pointer, index): consecutive elements of the result's type. */
  | 'load'
  /** (pointer, index): one element, in every lane. */
  | 'loadSplat';

export type WorkgroupOp =
  /** (a constant that tells it from the others): memory that a workgroup's threads share, with its words as the immediate. */
  | 'shared'
  /** (value, mask): the value that the subgroup's thread has whose number differs from this one's by those bits. */
  | 'exchange'
  /**
   * (a, b0, b1, c): on a subgroup of 32, c plus the product of a 16 × 16 matrix and a 16 × 8 one, of the narrow float that the
   * immediate names. Thread 4g + t has rows g and g + 8 of a and c, and column g of b. Of c it has columns 2t and 2t + 1, row by row.
   * Its words of a and b are pairs along the depth: a has pair t of each row and then pair t + 4 of each, and b has those two pairs.
   */
  | 'multiplyMatrices';

/** The name of any operation. */
export type Op =
  | ArithmeticOp
  | ConversionOp
  | VectorOp
  | MemoryOp
  | WorkgroupOp
  /** (condition, whenTrue, whenFalse). A scalar condition may choose between vectors. */
  | 'select'
  /** The same literal in every lane. */
  | 'constant'
  /** A value that a function or a statement defines: a parameter, a loop index, a carried value or a result. */
  | 'variable';

/** Whether `op` is in `arithmetic`. */
export function isArithmetic(op: Op): op is ArithmeticOp {
  return op in arithmetic;
}

const conversions: ReadonlySet<Op> = new Set<ConversionOp>(['convert', 'convertU', 'bitcast', 'toBits', 'fromBits']);

/** Whether each lane of the result depends only on that lane of the operands. */
export function isLanewise(op: Op): boolean {
  return isArithmetic(op) || op === 'select' || conversions.has(op);
}
