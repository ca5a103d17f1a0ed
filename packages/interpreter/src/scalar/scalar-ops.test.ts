import { tensorFromValues, tensorToNumbers, type ElementType, type Scalar, type Tensor } from '@weft/module-format';
import { describe, expect, it } from 'vitest';
import { interpret } from '../../test/programs.ts';

/** The op as a function of scalars. `op` may end in a predicate and its comma. */
function scalarOp(op: string, arity: number, from: string, to = from): (...operands: Scalar[]) => Tensor {
  const names = ['%a', '%b'].slice(0, arity);
  const types = to === from || op.includes('cmp') ? from : `${from} to ${to}`;
  const program = interpret(`func.func @main(${names.map((name) => `${name}: ${from}`)}) -> ${to} {
    %result = ${op} ${names} : ${types}
    return %result : ${to}
  }`);
  return (...operands) => program.call('main', operands)[0];
}

describe.each(['i1', 'i8', 'i16', 'i32', 'i64', 'index'])('%s, against exact arithmetic', (type) => {
  const width = type === 'index' ? 64 : Number(type.slice(1));
  const bits = BigInt(width);
  const [signed, unsigned] = [BigInt.asIntN, BigInt.asUintN].map((wrap) => (x: bigint) => wrap(width, x));
  const stored = width === 1 ? unsigned : signed;
  const half = 1n << (bits - 1n);
  const edges = [0n, 1n, 3n, -1n, -2n, -7n, bits - 1n, bits, 33n, half, half - 1n, 0x9e3779b97f4a7c15n];
  const beyondDoubles = [2n ** 52n - 1n, 1n - 2n ** 52n, 2n ** 53n + 1n];
  const values = [...new Set([...edges, ...beyondDoubles].map(signed))];
  const digits = (x: bigint): string => unsigned(x).toString(2).padStart(width, '0');
  const shift = (x: bigint): bigint => (unsigned(x) < bits ? unsigned(x) : bits);

  const MEANINGS: Record<string, (a: bigint, b: bigint) => bigint | number | boolean> = {
    'arith.addi': (a, b) => a + b,
    'arith.subi': (a, b) => a - b,
    'arith.muli': (a, b) => a * b,
    'arith.divsi': (a, b) => (b ? a / b : -1),
    'arith.divui': (a, b) => (b ? unsigned(a) / unsigned(b) : -1),
    'arith.floordivsi': (a, b) => (b ? (a - (((a % b) + b) % b)) / b : -1),
    'arith.remsi': (a, b) => (b ? a % b : a),
    'arith.remui': (a, b) => (b ? unsigned(a) % unsigned(b) : a),
    'arith.minsi': (a, b) => (a < b ? a : b),
    'arith.maxsi': (a, b) => (a < b ? b : a),
    'arith.minui': (a, b) => (digits(a) < digits(b) ? a : b),
    'arith.maxui': (a, b) => (digits(a) < digits(b) ? b : a),
    'arith.andi': (a, b) => a & b,
    'arith.ori': (a, b) => a | b,
    'arith.xori': (a, b) => a ^ b,
    'arith.shli': (a, b) => a << shift(b),
    'arith.shrsi': (a, b) => a >> shift(b),
    'arith.shrui': (a, b) => unsigned(a) >> shift(b),
    'arith.cmpi eq,': (a, b) => a === b,
    'arith.cmpi ne,': (a, b) => a !== b,
    'arith.cmpi slt,': (a, b) => a < b,
    'arith.cmpi sle,': (a, b) => a <= b,
    'arith.cmpi sgt,': (a, b) => a > b,
    'arith.cmpi sge,': (a, b) => a >= b,
    'arith.cmpi ult,': (a, b) => digits(a) < digits(b),
    'arith.cmpi ule,': (a, b) => digits(a) <= digits(b),
    'arith.cmpi ugt,': (a, b) => digits(a) > digits(b),
    'arith.cmpi uge,': (a, b) => digits(a) >= digits(b),
    'math.absi': (a) => (a < 0n ? -a : a),
    'math.ctlz': (a) => digits(a).search(/1|$/),
    'math.cttz': (a) => width - digits(a).search(/0*$/),
    'math.ctpop': (a) => digits(a).split('1').length - 1,
  };

  it.each(Object.entries(MEANINGS))('%s', (op, meaning) => {
    const run = scalarOp(op, meaning.length, type, op.includes('cmp') ? 'i1' : type);
    const cases = values.flatMap((a) => (meaning.length === 1 ? [[a]] : values.map((b) => [a, b])));
    expect(cases.map((operands) => `${operands}: ${run(...operands.map(stored)).data[0]}`)).toEqual(
      cases.map(([a, ...b]) => `${[a, ...b]}: ${stored(BigInt(meaning(a, b[0])))}`),
    );
  });
});

describe('floats', () => {
  it.each<[string, ElementType, number[], number]>([
    ['arith.addf', 'f32', [2 ** 24, 1], 2 ** 24],
    ['arith.addf', 'f64', [2 ** 24, 1], 2 ** 24 + 1],
    ['arith.addf', 'f16', [2048, 3], 2052],
    ['arith.addf', 'bf16', [256, 1], 256],
    ['arith.mulf', 'f16', [256, 256], Infinity],
    ['arith.mulf', 'f32', [2 ** -100, 2 ** -49], 2 ** -149],
    ['arith.subf', 'f32', [Infinity, Infinity], NaN],
    ['arith.divf', 'f32', [1, -0], -Infinity],
    ['arith.remf', 'f32', [-7.5, 2], -1.5],
    ['arith.remf', 'f32', [3, Infinity], 3],
    ['arith.maximumf', 'f32', [1, NaN], NaN],
    ['arith.minimumf', 'f32', [0, -0], -0],
    ['arith.maxnumf', 'f32', [NaN, 1], 1],
    ['arith.minnumf', 'f64', [1, NaN], 1],
    ['arith.negf', 'f64', [0], -0],
    ['math.absf', 'f16', [-Infinity], Infinity],
    ['math.copysign', 'f64', [3, -0], -3],
    ['math.floor', 'f32', [-0.5], -1],
    ['math.ceil', 'f32', [-0.5], -0],
    ['math.trunc', 'f32', [-1.75], -1],
    ['math.round', 'f32', [-2.5], -3],
    ['math.round', 'f64', [0.49999999999999994], 0],
    ['math.roundeven', 'f32', [2.5], 2],
    ['math.roundeven', 'f32', [-3.5], -4],
    ['math.roundeven', 'f32', [-0.5], -0],
    ['math.sqrt', 'f32', [-1], NaN],
    ['math.rsqrt', 'f32', [-0], -Infinity],
    ['math.cbrt', 'f32', [-27], -3],
    ['math.exp', 'f32', [89], Infinity],
    ['math.expm1', 'f64', [1e-20], 1e-20],
    ['math.log', 'f32', [0], -Infinity],
    ['math.log1p', 'f64', [1e-20], 1e-20],
    ['math.tanh', 'f32', [-100], -1],
    ['math.sin', 'f32', [Math.PI / 6], 0.5],
    ['math.cos', 'f32', [Math.PI], -1],
    ['math.tan', 'f32', [Math.PI / 4], 1],
    ['math.atan2', 'f64', [-0, -1], -Math.PI],
    ['math.powf', 'f32', [-2, 3], -8],
    ['math.powf', 'f32', [-2, 0.5], NaN],
    ['math.powf', 'f32', [1, NaN], 1],
    ['math.powf', 'f32', [-1, -Infinity], 1],
    ['math.erf', 'f32', [-Infinity], -1],
    ['math.erf', 'f32', [-0], -0],
    ['math.erfc', 'f32', [NaN], NaN],
  ])('%s on %s of %j is %d', (op, type, operands, expected) => {
    expect(tensorToNumbers(scalarOp(op, operands.length, type)(...operands))).toEqual([expected]);
  });

  // The values are those of the C library.
  it.each([
    [1e-10, 1.1283791670955126e-10, 0.999999999887162],
    [0.3, 0.3286267594591274, 0.6713732405408726],
    [0.6, 0.6038560908479259, 0.3961439091520741],
    [-1.0, -0.8427007929497149, 1.842700792949715],
    [1.5, 0.9661051464753108, 0.033894853524689274],
    [3.0, 0.9999779095030014, 2.2090496998585438e-5],
    [-4.0, -0.9999999845827421, 1.999999984582742],
    [10.0, 1.0, 2.088487583762545e-45],
    [26.0, 1.0, 5.663192408856143e-296],
  ])('erf and erfc of %d are right to 15 digits', (x, ...expected) => {
    ['math.erf', 'math.erfc'].forEach((op, at) => {
      expect(Math.abs(Number(scalarOp(op, 1, 'f64')(x).data[0]) / expected[at] - 1)).toBeLessThan(1e-15);
    });
  });

  it('compare as each predicate says, for less, equal, greater and unordered', () => {
    const table = (predicate: string): string => {
      const run = scalarOp(`arith.cmpf ${predicate},`, 2, 'f32', 'i1');
      return `${predicate}:${[1, -0, -1, NaN].map((other) => run(0, other).data[0]).join('')}`;
    };
    const expected = `false:0000 oeq:0100 ogt:0010 oge:0110 olt:1000 ole:1100 one:1010 ord:1110
      ueq:0101 ugt:0011 uge:0111 ult:1001 ule:1101 une:1011 uno:0001 true:1111`.split(/\s+/);
    expect(expected.map((row) => table(row.split(':')[0]))).toEqual(expected);
  });

  it.each([
    ['f16', 'i16', 0x7c01n],
    ['bf16', 'i16', 0x7f81n],
    ['f32', 'i32', 0x7f800001n],
    ['f64', 'i64', 0x7ff0000000000001n],
  ] as const)("keep a signalling NaN's payload in %s, when only its sign changes", (float, integer, bits) => {
    const [result] = interpret(`func.func @main(%a: ${integer}) -> ${integer} {
      %0 = arith.bitcast %a : ${integer} to ${float}
      %1 = arith.negf %0 : ${float}
      %2 = arith.bitcast %1 : ${float} to ${integer}
      return %2 : ${integer}
    }`).call('main', [bits]);
    expect(BigInt(result.data[0])).toBe(bits - 2n ** BigInt(Number(integer.slice(1)) - 1));
  });
});

it.each<[string, string, Scalar, ElementType | 'index', Scalar]>([
  ['extsi', 'i1', 1, 'i32', -1],
  ['extui', 'i1', 1, 'i64', 1],
  ['extui', 'i8', -1, 'i16', 255],
  ['extui', 'i32', -1, 'i64', 2 ** 32 - 1],
  ['trunci', 'i64', 2n ** 60n + 200n, 'i8', -56],
  ['trunci', 'i32', 2, 'i1', 0],
  ['index_cast', 'i8', -3, 'index', -3],
  ['index_castui', 'i32', -1, 'index', 2 ** 32 - 1],
  ['index_cast', 'index', 2 ** 32 + 5, 'i32', 5],
  ['sitofp', 'i1', 1, 'f32', -1],
  ['uitofp', 'i32', -1, 'f64', 2 ** 32 - 1],
  ['uitofp', 'i64', -1, 'f32', 2 ** 64],
  // Each of these is just past a tie, which rounding in two steps would lose.
  ['sitofp', 'i64', 2n ** 60n + 2n ** 36n + 1n, 'f32', 2 ** 60 + 2 ** 37],
  ['sitofp', 'i64', -(2n ** 60n + 2n ** 36n + 1n), 'f32', -(2 ** 60 + 2 ** 37)],
  ['sitofp', 'i32', 2 ** 30 + 2 ** 22 + 1, 'bf16', 2 ** 30 + 2 ** 23],
  ['truncf', 'f64', 1 + 2 ** -11 + 2 ** -40, 'f16', 1 + 2 ** -10],
  ['truncf', 'f32', 65520, 'f16', Infinity],
  ['extf', 'f16', 2 ** -24, 'f64', 2 ** -24],
  ['fptosi', 'f32', -1.9, 'i32', -1],
  ['fptosi', 'f32', 3e9, 'i32', 2 ** 31 - 1],
  ['fptosi', 'f16', -200, 'i8', -128],
  ['fptosi', 'f64', Infinity, 'i64', 2n ** 63n - 1n],
  ['fptosi', 'f32', NaN, 'i32', 0],
  ['fptoui', 'f32', -5, 'i16', 0],
  ['fptoui', 'f32', 300, 'i8', -1],
  ['bitcast', 'f32', -2, 'i32', -(2 ** 30)],
  ['bitcast', 'bf16', 2, 'f16', 2],
])('arith.%s takes the %s %s to the %s %s', (op, from, value, to, expected) => {
  const result = scalarOp(`arith.${op}`, 1, from, to)(value);
  expect(result).toEqual(tensorFromValues(to === 'index' ? 'i64' : to, [], [expected]));
});
