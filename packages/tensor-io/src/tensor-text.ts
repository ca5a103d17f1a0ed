// Tensors as text, in IREE's spelling: `2x2xi32=[1 2][3 4]`.

import {
  componentCount,
  ELEMENT_TYPES,
  elementCount,
  elementSize,
  formatTensorType,
  integerRange,
  isElementType,
  tensorBytes,
  tensorFromValues,
  WeftError,
  zeroTensor,
} from '@weft/module-format';
import type { ElementType, Tensor } from '@weft/module-format';
import { valueAt } from './elements.ts';

/** No device addresses more, and it keeps a mistyped size from exhausting memory. */
const MOST_BYTES = 2 ** 32;

/** As in the compiler. Printing recurses once for each. */
const MOST_DIMS = 64;

const FLOAT = /^[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|nan|inf|infinity)$/i;
const INTEGER = /^[+-]?\d+$|^0x[\da-f]+$/i;

/** Reads `2x3xf32`. A signless integer type becomes unsigned if that is the type `wanted`. */
export function parseTensorType(text: string, wanted?: ElementType): { type: ElementType; shape: number[] } {
  const dims = /^(?:\d+x)*/.exec(text)?.[0] ?? '';
  const name = text.slice(dims.length);
  const type = `u${name}` === wanted ? wanted : name.replace(/^si/, 'i');
  if (!isElementType(type)) {
    throw new WeftError(`'${text}' is not a type such as 2x3xf32; the element types are ${ELEMENT_TYPES.join(', ')}`);
  }
  const shape = dims.split('x').slice(0, -1).map(Number);
  if (shape.length > MOST_DIMS) throw new WeftError(`a tensor has at most ${MOST_DIMS} dims, not ${shape.length}`);
  if (!(elementCount(shape) * elementSize(type) < MOST_BYTES)) throw new WeftError(`${text} would take 4 GiB or more`);
  return { type, shape };
}

/**
 * Reads a type, then optionally `=` and either every element or one for all of them. A bare number is a tensor of
 * rank 0, whose type is the one `wanted`, or else i32 or f32.
 */
export function parseTensor(text: string, wanted?: ElementType): Tensor {
  // `0xf32` is an empty tensor, though it also spells a hexadecimal number.
  const isEmptyType = text.startsWith('0x') && isElementType(text.slice(2));
  if (isNumber(text) && !isEmptyType) return parseElements(wanted ?? (INTEGER.test(text) ? 'i32' : 'f32'), [], [text]);
  const [typeText] = text.split('=', 1);
  const { type, shape } = parseTensorType(typeText, wanted);
  const words = text.slice(typeText.length + 1).match(/[^\s,[\]()]+/g) ?? [];
  if (words.length > componentCount(type)) return parseElements(type, shape, words);

  const tensor = zeroTensor(type, shape);
  const bytes = tensorBytes(tensor);
  if (words.length === 0) return tensor;
  const element = tensorBytes(parseElements(type, [], words));
  if (bytes.length > 0) bytes.set(element);
  for (let filled = element.length; filled < bytes.length; filled *= 2) bytes.copyWithin(filled, 0, filled);
  return tensor;
}

/** Whether `word` spells a number. */
export function isNumber(word: string): boolean {
  return FLOAT.test(word) || INTEGER.test(word) || word === 'true' || word === 'false';
}

function parseElements(type: ElementType, shape: readonly number[], words: readonly string[]): Tensor {
  const isInteger = integerRange(type) !== undefined;
  const values = words.map((word) => {
    if (!isNumber(word)) throw new WeftError(`'${word}' is not a number`);
    if (word === 'true' || word === 'false') return word === 'true';
    if (isInteger && INTEGER.test(word)) return BigInt(word);
    const value = Number(word.replace(/inf(inity)?/i, 'Infinity'));
    const isRounded = isInteger && Number.isInteger(value) && !Number.isSafeInteger(value);
    if (isRounded) throw new WeftError(`'${word}' may lose digits on its way to ${type}; write it as an integer`);
    return value;
  });
  return tensorFromValues(type, shape, values);
}

/** A tensor as IREE prints it, with `...` in place of the elements after the first `limit`. */
export function formatTensor(tensor: Tensor, limit = 1024): string {
  const { type, shape } = tensor;
  let next = 0;
  const formatAxis = (axis: number): string => {
    const isLast = axis >= shape.length - 1;
    let text = '';
    for (let index = 0; index < (shape[axis] ?? 1); index++) {
      if (next >= limit) return text + (isLast ? '...' : '[...]');
      text += isLast ? (index > 0 ? ' ' : '') + formatElement(tensor, next++) : `[${formatAxis(axis + 1)}]`;
    }
    return text;
  };
  return `${formatTensorType(type, shape)}=${tensor.data.length === 0 ? '' : formatAxis(0)}`;
}

/** One element, with floats to `digits` significant digits. */
export function formatElement(tensor: Tensor, index: number, digits = 6): string {
  if (integerRange(tensor.type)) return String(valueAt(tensor, index));
  const format = (at: number) => formatFloat(Number(valueAt(tensor, at)), digits);
  return componentCount(tensor.type) === 2 ? `(${format(2 * index)},${format(2 * index + 1)})` : format(index);
}

/** C's `%G`. */
function formatFloat(value: number, digits: number): string {
  if (Number.isNaN(value)) return 'NAN';
  if (value < 0 || Object.is(value, -0)) return `-${formatFloat(-value, digits)}`;
  if (value === Infinity) return 'INF';
  // JavaScript rounds an exact tie up, and C to even: down, where the last digit that is kept is even.
  const exact = value.toExponential(100);
  const tie = new RegExp(`^(.{${digits}}[02468])50*(e.*)$`).exec(exact);
  const [mantissa, exponentText] = (tie ? tie[1] + tie[2] : value.toExponential(digits - 1)).split('e');
  const exponent = Number(exponentText);
  if (exponent >= -4 && exponent < digits) return String(Number(`${mantissa}e${exponent}`));
  return `${mantissa.replace(/\.?0*$/, '')}E${exponentText[0]}${exponentText.slice(1).padStart(2, '0')}`;
}
