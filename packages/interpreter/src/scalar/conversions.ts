// The ops that convert a scalar to another type, or pass one on.
import { arith } from '@weft/dialect-standard';
import { rounderTo } from './float-ops.ts';
import { bigintReader, bigintWriter, type Signedness } from './integer-ops.ts';
import type { OpCompiler, OpTable } from './op-compiler.ts';
import { narrowFloatType, type Register, type Registers } from './registers.ts';

/**
 * A double that rounds to any narrower float as `value` itself would. Rounding to nearest twice can go wrong, so the bits
 * that a double cannot hold are gathered into one sticky bit instead.
 */
function roundToOdd(value: bigint): number {
  const isExact = BigInt.asIntN(54, value) === value || (value & 0x7ffn) === 0n;
  return Number(isExact ? value : (value & ~0x7ffn) | 0x800n);
}

/** Reads an integer of up to 32 bits. */
function wordReader({ words }: Registers, { type, slot }: Register, signedness: Signedness): () => number {
  const mask = 2 ** type.width - 1;
  return signedness === 'signed' ? () => words[2 * slot] : () => (words[2 * slot] & mask) >>> 0;
}

function integerToInteger(signedness: Signedness): OpCompiler {
  return (registers, result, [operand]) => {
    const [{ words }, spare] = [registers, 32 - result.type.width];
    if (operand.type.width === 64 && spare < 0) return registers.move(result, operand);
    const read = operand.type.width === 64 ? () => words[2 * operand.slot] : wordReader(registers, operand, signedness);
    if (spare < 0) return () => registers.setLong(result.slot, read());
    return () => void (words[2 * result.slot] = (read() << spare) >> spare);
  };
}

function integerToFloat(signedness: Signedness): OpCompiler {
  return (registers, result, [operand]) => {
    const [[floats, to], round] = [registers.numberAt(result), rounderTo(result.type)];
    if (operand.type.width < 64) {
      const read = wordReader(registers, operand, signedness);
      return () => void (floats[to] = round(read()));
    }
    const [read, toDouble] = [
      bigintReader(registers, operand, signedness),
      result.type.width < 64 ? roundToOdd : Number,
    ];
    return () => void (floats[to] = round(toDouble(read())));
  };
}

function floatToInteger(signedness: Signedness): OpCompiler {
  return (registers, result, [operand]) => {
    const [[floats, from], round] = [registers.numberAt(operand), rounderTo(operand.type)];
    const write = bigintWriter(registers, result);
    const count = 1n << BigInt(result.type.width);
    const least = signedness === 'signed' ? -count / 2n : 0n;
    const greatest = least + count - 1n;
    return () => {
      const value = Math.trunc(round(floats[from])) || 0;
      write(value <= least ? least : value >= greatest ? greatest : BigInt(value));
    };
  };
}

const floatToFloat: OpCompiler = (registers, result, [operand]) => {
  const [[results, to], [floats, from]] = [result, operand].map((register) => registers.numberAt(register));
  const round = rounderTo(result.type.width < operand.type.width ? result.type : operand.type);
  return () => void (results[to] = round(floats[from]));
};

const bitcast: OpCompiler = (registers, result, [operand]) => {
  const [from, to] = [narrowFloatType(operand.type), narrowFloatType(result.type)];
  if (!from && !to) return registers.move(result, operand);
  const spare = 32 - result.type.width;
  return () => {
    const bits = from ? registers.narrowBits(from, operand.slot) : registers.words[2 * operand.slot] & (-1 >>> spare);
    if (to) registers.setNarrowBits(to, result.slot, bits);
    else registers.words[2 * result.slot] = (bits << spare) >> spare;
  };
};

const select: OpCompiler = ({ words }, result, operands) => {
  const [to, condition, whenTrue, whenFalse] = [result, ...operands].map(({ slot }) => 2 * slot);
  return () => {
    const from = words[condition] ? whenTrue : whenFalse;
    words[to] = words[from];
    words[to + 1] = words[from + 1];
  };
};

export const conversions: OpTable = [
  [arith.extsi, integerToInteger('signed')],
  [arith.extui, integerToInteger('unsigned')],
  [arith.trunci, integerToInteger('signed')],
  [arith.indexCast, integerToInteger('signed')],
  [arith.indexCastui, integerToInteger('unsigned')],
  [arith.sitofp, integerToFloat('signed')],
  [arith.uitofp, integerToFloat('unsigned')],
  [arith.fptosi, floatToInteger('signed')],
  [arith.fptoui, floatToInteger('unsigned')],
  [arith.extf, floatToFloat],
  [arith.truncf, floatToFloat],
  [arith.bitcast, bitcast],
  [arith.select, select],
];
