// Integer arithmetic. Each op has a form on numbers, for types of up to 32 bits, and one on bigints.
import { arith, math } from '@weft/dialect-standard';
import type { OpCompiler, OpTable } from './op-compiler.ts';
import type { Register, Registers } from './registers.ts';

/** How an op reads its operands' bits. */
export type Signedness = 'signed' | 'unsigned';

/** Reads an integer register of any type. */
export function bigintReader(registers: Registers, source: Register, signedness: Signedness): () => bigint {
  const [{ longs, words }, { type, slot }] = [registers, source];
  const signed = type.width === 64 ? () => longs[slot] : () => BigInt(words[2 * slot]);
  return signedness === 'signed' ? signed : () => BigInt.asUintN(type.width, signed());
}

/** Writes the low bits of a value to an integer register of any type. */
export function bigintWriter(registers: Registers, target: Register): (value: bigint) => void {
  const [{ longs, words }, { type, slot }] = [registers, target];
  if (type.width === 64) return (value) => void (longs[slot] = value);
  return (value) => void (words[2 * slot] = Number(BigInt.asIntN(type.width, value)));
}

interface Forms {
  readonly narrow: (a: number, b: number, width: number) => number;
  readonly wide: (a: bigint, b: bigint) => bigint;
  /** A form for 64-bit integers that are small enough to be exact as numbers, where there is a simple one. */
  readonly small?: (a: number, b: number) => number;
}

/** Below this, even a quotient of two numbers is never rounded onto a whole one. */
const isSmall = (value: number): boolean => Math.abs(value) < 2 ** 52;

/** A unary op is given its operand twice. */
function integerOp(signedness: Signedness, { narrow, wide, small }: Forms): OpCompiler {
  return (registers, result, [lhs, rhs = lhs]) => {
    const [{ words }, { width }] = [registers, lhs.type];
    const [to, a, b] = [result, lhs, rhs].map(({ slot }) => 2 * slot);
    if (width === 64) {
      const [readLhs, readRhs] = [lhs, rhs].map((operand) => bigintReader(registers, operand, signedness));
      const write = bigintWriter(registers, result);
      const inFull = (): void => write(wide(readLhs(), readRhs()));
      if (!small) return inFull;
      return () => {
        const x = registers.longAt(lhs.slot);
        const y = registers.longAt(rhs.slot);
        const value = small(x, y);
        if (isSmall(x) && isSmall(y) && isSmall(value)) registers.setLong(result.slot, value);
        else inFull();
      };
    }
    const [mask, spare] = [2 ** width - 1, 32 - result.type.width];
    if (signedness === 'signed') return () => void (words[to] = (narrow(words[a], words[b], width) << spare) >> spare);
    return () => void (words[to] = (narrow((words[a] & mask) >>> 0, (words[b] & mask) >>> 0, width) << spare) >> spare);
  };
}

/** The forms of an op that is the same on any numbers. */
function exact(narrow: (a: number, b: number) => number, wide: Forms['wide']): Forms {
  return { narrow, wide, small: narrow };
}

/** Only a form that reads negative numbers as they are may skip the bigints. */
function unsigned({ narrow, wide }: Forms): OpCompiler {
  return integerOp('unsigned', { narrow, wide });
}

function signed(forms: Forms): OpCompiler {
  return integerOp('signed', forms);
}

function relation(holds: (a: number | bigint, b: number | bigint) => boolean): Forms {
  return exact(
    (a, b) => (holds(a, b) ? -1 : 0),
    (a, b) => (holds(a, b) ? -1n : 0n),
  );
}

/** The forms of an op on the binary digits of its operand, which are given without leading zeros. */
function onDigits(count: (digits: string, width: number) => number): Forms {
  const digitsOf = (value: number | bigint): string => (value ? value.toString(2) : '');
  return { narrow: (a, _, width) => count(digitsOf(a), width), wide: (a) => BigInt(count(digitsOf(a), 64)) };
}

const quotient = exact(
  (a, b) => (b === 0 ? -1 : Math.trunc(a / b)),
  (a, b) => (b === 0n ? -1n : a / b),
);
const flooredQuotient = exact(
  (a, b) => (b === 0 ? -1 : Math.floor(a / b)),
  (a, b) => (b === 0n ? -1n : a / b - ((a % b) * b < 0n ? 1n : 0n)),
);
const remainder = exact(
  (a, b) => (b === 0 ? a : a % b),
  (a, b) => (b === 0n ? a : a % b),
);
const minimum = exact(
  (a, b) => Math.min(a, b),
  (a, b) => (a < b ? a : b),
);
const maximum = exact(
  (a, b) => Math.max(a, b),
  (a, b) => (a > b ? a : b),
);
const [less, atMost] = [relation((a, b) => a < b), relation((a, b) => a <= b)];
const [greater, atLeast] = [relation((a, b) => a > b), relation((a, b) => a >= b)];

const COMPARISONS = {
  eq: signed(relation((a, b) => a === b)),
  ne: signed(relation((a, b) => a !== b)),
  slt: signed(less),
  sle: signed(atMost),
  sgt: signed(greater),
  sge: signed(atLeast),
  ult: unsigned(less),
  ule: unsigned(atMost),
  ugt: unsigned(greater),
  uge: unsigned(atLeast),
};

// prettier-ignore
export const integerOps: OpTable = [
  [arith.addi, signed(exact((a, b) => a + b, (a, b) => a + b))],
  [arith.subi, signed(exact((a, b) => a - b, (a, b) => a - b))],
  [arith.muli, signed({ narrow: Math.imul, wide: (a, b) => a * b, small: (a, b) => a * b })],
  [arith.divsi, signed(quotient)],
  [arith.divui, unsigned(quotient)],
  [arith.floordivsi, signed(flooredQuotient)],
  [arith.remsi, signed(remainder)],
  [arith.remui, unsigned(remainder)],
  [arith.minsi, signed(minimum)],
  [arith.minui, unsigned(minimum)],
  [arith.maxsi, signed(maximum)],
  [arith.maxui, unsigned(maximum)],
  [arith.andi, signed({ narrow: (a, b) => a & b, wide: (a, b) => a & b })],
  [arith.ori, signed({ narrow: (a, b) => a | b, wide: (a, b) => a | b })],
  [arith.xori, signed({ narrow: (a, b) => a ^ b, wide: (a, b) => a ^ b })],
  [arith.shli, unsigned({ narrow: (a, b) => (b < 32 ? a << b : 0), wide: (a, b) => (b < 64n ? a << b : 0n) })],
  [arith.shrui, unsigned({ narrow: (a, b) => (b < 32 ? a >>> b : 0), wide: (a, b) => (b < 64n ? a >> b : 0n) })],
  [arith.shrsi, signed({ narrow: (a, b) => a >> (b >= 0 && b < 32 ? b : 31), wide: (a, b) => a >> (b >= 0n && b < 64n ? b : 63n) })],
  [arith.cmpi, (registers, result, operands, op) => COMPARISONS[arith.cmpi.read(op).predicate](registers, result, operands, op)],
  [math.absi, signed(exact(Math.abs, (a) => (a < 0n ? -a : a)))],
  [math.ctlz, unsigned(onDigits((digits, width) => width - digits.length))],
  [math.cttz, unsigned(onDigits((digits, width) => (digits ? digits.length - 1 - digits.lastIndexOf('1') : width)))],
  [math.ctpop, unsigned(onDigits((digits) => digits.replaceAll('0', '').length))],
];
