// Writes the expressions in which each lane depends only on that lane of the operands.

import { arithmetic, bitWidth, isArithmetic, isFloat, type LaneType, type Op, type Value } from '@weft/kernel-ir';
import type { Frame } from './frame.ts';
import { instructionFor, instructionMacro, multiplyAddMacro } from './instructions.ts';
import { formatLiteral, heldAs, integerFor, pieceLanes, unsignedFor, type Element } from './types.ts';

// prettier-ignore
const OPERATORS: Partial<Record<Op, string>> = {
  add: '+', sub: '-', mul: '*', div: '/', divU: '/', rem: '%', remU: '%',
  and: '&', or: '|', xor: '^', shl: '<<', shr: '>>', shrU: '>>',
  eq: '==', ne: '!=', lt: '<', ltU: '<', le: '<=', leU: '<=',
};

const FLOAT_FUNCTIONS: Partial<Record<Op, string>> = { abs: 'fabs', roundEven: 'rint' };

export function defineLanewise(frame: Frame, value: Value): void {
  const vectors = [value, ...value.operands].filter(({ lanes }) => lanes === value.lanes);
  const lanes = Math.min(...vectors.map((vector) => pieceLanes(frame.machine, vector)));
  const writer = new PieceWriter(frame, value, lanes);
  frame.define(value, lanes, (from) =>
    writer.write(value.operands.map((x) => (x.lanes === 1 ? frame.scalar(x) : frame.slice(x, from, lanes)))),
  );
}

class PieceWriter {
  private readonly source: LaneType;

  constructor(
    private readonly frame: Frame,
    private readonly value: Value,
    private readonly lanes: number,
  ) {
    this.source = value.operands[0].type;
  }

  write(operands: readonly string[]): string {
    const { frame, value, lanes, source } = this;
    const { machine, prelude } = frame;
    const { op, type } = value;
    const [x, y, z] = operands;
    const instruction = instructionFor(machine, value, lanes);
    if (instruction) return `${instructionMacro(prelude, machine, value, lanes, instruction)}(${operands.join(', ')})`;
    switch (op) {
      case 'select':
        return value.operands[0].lanes === 1 ? `${x} ? ${y} : ${z}` : this.blend(x, y, z);
      case 'bitcast':
        return lanes === 1 ? prelude.bitcast(heldAs(source), heldAs(type), x) : this.cast(heldAs(type), x);
      case 'convert':
      case 'convertU':
        return this.conversion(x);
      case 'mulAdd':
        return `${multiplyAddMacro(prelude, machine, heldAs(type), lanes)}(${x}, ${y}, ${z})`;
      case 'dotBytes':
        return z;
      case 'neg':
        return `-${x}`;
      case 'clz':
      case 'ctz':
        return `${x} ? __builtin_${op}${type === 'i64' ? 'll' : ''}(${x}) : ${bitWidth(type)}`;
      case 'popcount':
        return `__builtin_popcount${type === 'i64' ? 'll' : ''}(${x})`;
    }
    const operator = OPERATORS[op];
    if (operator) return this.binary(operator, x, y);
    if (lanes === 1)
      return `__builtin_${FLOAT_FUNCTIONS[op] ?? op}${type === 'f32' ? 'f' : ''}(${operands.join(', ')})`;
    if (op !== 'abs') throw new Error(`'${op}' on ${source} was not legalised`);
    const magnitude = formatLiteral(integerFor(type), (1n << BigInt(bitWidth(type) - 1)) - 1n);
    return this.cast(heldAs(type), `${this.cast(integerFor(type), x)} & ${magnitude}`);
  }

  private binary(operator: string, x: string, y: string): string {
    const { value, lanes, source } = this;
    const { op, operands } = value;
    // The result of a shift by the width or more is not used, but C leaves even that undefined.
    const [isShift, width] = [op.startsWith('sh'), bitWidth(source)];
    if (isShift && !(Number(operands[1].literal) >>> 0 < width && operands[1].literal)) y = `(${y} & ${width - 1})`;
    const isUnsigned = op.endsWith('U') || op === 'shl';
    const text = [x, y].map((text) => (isUnsigned ? this.cast(unsignedFor(source), text) : text)).join(` ${operator} `);
    if (lanes === 1) return text;
    if (!isArithmetic(op) || !arithmetic[op].comparison) return isUnsigned ? this.cast(heldAs(source), text) : text;
    return width === 64 ? this.convert('i32', text) : this.cast('i32', text);
  }

  /** Compilers see a blend in this form. */
  private blend(condition: string, whenTrue: string, whenFalse: string): string {
    const { type } = this.value;
    const mask = bitWidth(type) === 64 ? this.convert('i64', condition) : condition;
    const [x, y] = [whenTrue, whenFalse].map((text) => (isFloat(type) ? this.cast(integerFor(type), text) : text));
    return this.cast(heldAs(type), `${y} ^ ((${x} ^ ${y}) & ${mask})`);
  }

  private conversion(x: string): string {
    const [{ op, type }, { source }] = [this.value, this];
    const [from, to] = [bitWidth(source), bitWidth(type)];
    if (from < 32 && to > from) return x;
    if (to < 32) return `${this.cast('i32', `${this.cast('u32', x)} << ${32 - to}`)} >> ${32 - to}`;
    if (op === 'convert') return this.convert(heldAs(type), x);
    if (!isFloat(source)) return this.convert(heldAs(type), this.cast(unsignedFor(source), x));
    return this.cast(heldAs(type), this.convert(unsignedFor(type), x));
  }

  /** The same bits. */
  private cast(element: Element, text: string): string {
    return `(${this.frame.prelude.type(element, this.lanes)})${/^\w+$/.test(text) ? text : `(${text})`}`;
  }

  /** The same number. */
  private convert(element: Element, text: string): string {
    if (this.lanes === 1) return this.cast(element, text);
    return `__builtin_convertvector(${text}, ${this.frame.prelude.type(element, this.lanes)})`;
  }
}
