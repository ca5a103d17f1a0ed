// Parses numbers and tensor constants. Their type follows them in the text, so each is skipped first and read once it is known.
import { scalarAttribute, type ScalarAttribute } from '../attributes.ts';
import { DenseElements, storedScalar } from '../dense-elements.ts';
import { plural } from '../diagnostics.ts';
import { floatFromBits, writeBits, writeScalar } from '../scalar-storage.ts';
import { byteWidth, elementCount, i1, type ScalarType, type TensorType } from '../types.ts';
import type { Scanner } from './scanner.ts';

/** Enough to write any double in full. */
const LONGEST_NUMBER = 1100;

export function parseScalar(scanner: Scanner, type: ScalarType): ScalarAttribute {
  const start = scanner.mark();
  if (type === i1 && !scanner.atNumber) {
    const value = scanner.accept('true') || (!scanner.accept('false') && scanner.expected('true or false'));
    return scalarAttribute(i1, Number(value));
  }
  const text = scanner.numberText();
  if (text.length > LONGEST_NUMBER) scanner.fail(`this number has more than ${LONGEST_NUMBER} digits`, start);
  const isHex = text.includes('0x');
  if (type.kind === 'float' && !isHex) return scalarAttribute(type, Number(text));
  if (!isHex && /[.eE]/.test(text)) scanner.fail(`expected an integer of type ${type.text}, but found ${text}`, start);
  const value = text.startsWith('-') ? -BigInt(text.slice(1)) : BigInt(text);
  const mayBeNegative = type.kind === 'index' || (type.kind === 'integer' && type.signedness !== 'unsigned');
  const fits =
    BigInt.asUintN(type.width, value) === value || (mayBeNegative && BigInt.asIntN(type.width, value) === value);
  if (!fits) scanner.fail(`${text} does not fit in ${type.text}`, start);
  if (type.kind !== 'float') return scalarAttribute(type, value);
  return { kind: 'float', type, value: floatFromBits(value, type), bits: value };
}

/** Reads what stands between `dense<` and `>`. */
export function parseDenseBody(scanner: Scanner, type: TensorType): DenseElements {
  const start = scanner.mark();
  if (scanner.peek('"')) return fromHex(scanner, type, hexDigits(scanner), start);
  const count = elementCount(type);
  if (scanner.peek('>') && count === 0) return new DenseElements(type, false, new Uint8Array());
  const isSplat = !scanner.peek('[');
  if (!isSplat && count > scanner.source.bytes.length) scanner.fail(`too few elements for ${type.text}`, start);

  const scalar = storedScalar(type);
  const view = new DataView(new ArrayBuffer((isSplat ? 1 : count) * byteWidth(type.element)));
  let offset = 0;
  const part = (): void => {
    const value = parseScalar(scanner, scalar);
    if (offset >= view.byteLength) scanner.fail(`too many elements for ${type.text}`, start);
    if (value.kind === 'float') writeBits(view, offset, scalar, value.bits);
    else writeScalar(view, offset, scalar, value.value);
    offset += byteWidth(scalar);
  };
  const element = (): void => {
    if (type.element.kind !== 'complex') part();
    else if (scanner.list('(', ')', part).length !== 2) scanner.fail('a complex number has two parts', start);
  };
  const axis = (depth: number): void => {
    if (depth === type.shape.length) return element();
    const listStart = scanner.mark();
    const { length } = scanner.list('[', ']', () => axis(depth + 1));
    if (length !== type.shape[depth]) {
      scanner.fail(
        `this list has ${plural(length, 'element')}, but ${type.text} needs ${type.shape[depth]}`,
        listStart,
      );
    }
  };
  if (isSplat) element();
  else axis(0);
  return new DenseElements(type, isSplat || count === 1, new Uint8Array(view.buffer));
}

/** The digits of a string such as `"0x1F2E"`, as a view of the file. */
export function hexDigits(scanner: Scanner): Uint8Array {
  const start = scanner.mark();
  if (!scanner.peek('"0x')) scanner.fail('expected a string of hexadecimal digits that starts with 0x');
  const digits = scanner.rawString().subarray(2);
  return digits.length % 2 === 0 ? digits : scanner.fail('this string has an odd number of hexadecimal digits', start);
}

/** A constant whose bytes are decoded from `digits` on first use. `start` is where errors point. */
export function fromHex(scanner: Scanner, type: TensorType, digits: Uint8Array, start: number): DenseElements {
  const [length, count, width] = [digits.length / 2, elementCount(type), byteWidth(type.element)];
  const decode = (): Uint8Array =>
    decodeHex(digits) ?? scanner.fail('this constant is not all hexadecimal digits', start);
  if (type.element === i1) {
    // MLIR has written booleans both as bytes and as bits.
    if (length === count) return new DenseElements(type, count === 1, () => decode().map((byte) => Number(byte !== 0)));
    if (length === Math.ceil(count / 8)) return new DenseElements(type, false, () => unpackBits(decode(), count));
    if (length === 1) return new DenseElements(type, true, () => unpackBits(decode(), 1));
  }
  if (length !== count * width && length !== width) {
    scanner.fail(`this constant has ${length} bytes, but ${type.text} needs ${count * width}`, start);
  }
  return new DenseElements(type, length === width, decode);
}

const INVALID = 256;
const NIBBLES = Uint16Array.from({ length: 256 }, (_, byte) => {
  const nibble = parseInt(String.fromCharCode(byte), 16);
  return Number.isNaN(nibble) ? INVALID : nibble;
});

function decodeHex(digits: Uint8Array): Uint8Array | undefined {
  const bytes = new Uint8Array(digits.length / 2);
  let seen = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = (NIBBLES[digits[2 * at]] << 4) | NIBBLES[digits[2 * at + 1]];
    seen |= byte;
    bytes[at] = byte;
  }
  return seen < INVALID ? bytes : undefined;
}

function unpackBits(packed: Uint8Array, count: number): Uint8Array {
  return Uint8Array.from({ length: count }, (_, bit) => (packed[bit >> 3] >> (bit & 7)) & 1);
}
