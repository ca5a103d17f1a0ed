// NumPy's .npy format: a header that is a Python dictionary, then the elements.

import {
  arrayConstructor,
  describeWrongFile,
  ELEMENT_TYPES,
  elementCount,
  elementSize,
  formatTensorType,
  tensorBytes,
  tensorFromBytes,
  WeftError,
} from '@weft/module-format';
import type { ElementType, Tensor } from '@weft/module-format';

const MAGIC = [0x93, ...new TextEncoder().encode('NUMPY')];
const HEADER_ALIGNMENT = 64;

/** NumPy's own limit on rank. A header of that rank is far shorter than this one. */
const [MOST_AXES, LARGEST_HEADER] = [64, 1 << 16];

const DTYPES: Partial<Record<ElementType, string>> = {
  i1: 'b1',
  i8: 'i1',
  i16: 'i2',
  i32: 'i4',
  i64: 'i8',
  ui8: 'u1',
  ui16: 'u2',
  ui32: 'u4',
  ui64: 'u8',
  f16: 'f2',
  // NumPy has no bfloat16 of its own, and saves JAX's as two opaque bytes.
  bf16: 'V2',
  f32: 'f4',
  f64: 'f8',
  'complex<f32>': 'c8',
  'complex<f64>': 'c16',
};

/** NumPy saves the other types, which are ml_dtypes', as opaque bytes. A file can't say which it holds, so they read as `ui8`. */
const OPAQUE_BYTE = 'V1';
const READ_ONLY_DTYPES: ReadonlyMap<string, ElementType> = new Map([
  [OPAQUE_BYTE, 'ui8'],
  ['f1', 'f8E5M2'],
]);

/** An array of bytes as the bit patterns of the type `wanted`, if NumPy has no name for that. Any other as it is. */
export function withOpaqueType(tensor: Tensor, wanted: ElementType | undefined): Tensor {
  return tensor.type === 'ui8' && wanted && !DTYPES[wanted] ? { ...tensor, type: wanted } : tensor;
}

/** The first array of a .npy file. It shares the file's bytes where their order and alignment allow. */
export function readNpy(bytes: Uint8Array): Tensor {
  return readNpyAt(bytes, 0).tensor;
}

/** The array that starts at `start`, and where it ends: a file may hold several, one after another. */
export function readNpyAt(file: Uint8Array, start: number): { tensor: Tensor; end: number } {
  const { text, end: dataStart } = readHeader(file, start);
  const { type, shape, bigEndian, columnMajor } = parseHeader(text);
  const end = dataStart + elementCount(shape) * elementSize(type);
  if (end > file.length) {
    const needs = `${formatTensorType(type, shape)} takes ${end - dataStart} bytes`;
    throw new WeftError(`the .npy file is cut off: ${needs}, but only ${file.length - dataStart} follow its header`);
  }
  // Stray bytes mean that the elements may have shifted, as they do when a file is copied as text.
  if (end < file.length && !startsArray(file, end)) {
    throw new WeftError(
      `the .npy file is damaged: more follows the array, at byte ${end}, but it is not another array`,
    );
  }
  let data = file.subarray(dataStart, end);
  if (bigEndian) data = swapBytes(data, arrayConstructor(type).BYTES_PER_ELEMENT);
  if (columnMajor) data = toRowMajor(data, shape, elementSize(type));
  return { tensor: tensorFromBytes(type, shape, data), end };
}

/** A tensor as the bytes that `numpy.save` would write. */
export function writeNpy(tensor: Tensor): Uint8Array<ArrayBuffer> {
  const { type, shape } = tensor;
  const dtype = (elementSize(type) === 1 ? '|' : '<') + (DTYPES[type] ?? OPAQUE_BYTE);
  const tuple = shape.length === 1 ? `${shape[0]},` : shape.join(', ');
  const dictionary = `{'descr': '${dtype}', 'fortran_order': False, 'shape': (${tuple}), }`;
  const textStart = MAGIC.length + 4;
  const dataStart = Math.ceil((textStart + dictionary.length + 1) / HEADER_ALIGNMENT) * HEADER_ALIGNMENT;
  const length = dataStart - textStart;

  const file = new Uint8Array(dataStart + tensor.data.byteLength);
  file.set([...MAGIC, 1, 0, length & 0xff, length >> 8]);
  file.set(new TextEncoder().encode(`${dictionary.padEnd(length - 1)}\n`), textStart);
  file.set(tensorBytes(tensor), dataStart);
  return file;
}

function startsArray(file: Uint8Array, start: number): boolean {
  return MAGIC.every((byte, index) => file[start + index] === byte);
}

function readHeader(file: Uint8Array, start: number): { text: string; end: number } {
  if (!startsArray(file, start)) {
    throw new WeftError(start === 0 ? describeWrongFile('a .npy file', file) : `no .npy array starts at byte ${start}`);
  }
  const cutOff = () => new WeftError('the .npy file is cut off within its header');
  const version = file[start + MAGIC.length];
  const lengthStart = start + MAGIC.length + 2;
  const textStart = lengthStart + (version === 1 ? 2 : 4);
  if (textStart > file.length) throw cutOff();
  if (version < 1 || version > 3) throw new WeftError(`the .npy file has version ${version}; Weft reads 1 to 3`);
  const end = textStart + file.subarray(lengthStart, textStart).reduceRight((length, byte) => length * 256 + byte, 0);
  if (end > file.length) throw cutOff();
  if (end - textStart > LARGEST_HEADER) throw new WeftError('the .npy header exceeds the limit of 64 KiB');
  return { text: new TextDecoder().decode(file.slice(textStart, end)), end };
}

function parseHeader(text: string): { type: ElementType; shape: number[]; bigEndian: boolean; columnMajor: boolean } {
  const field = (name: string, pattern: RegExp): string => {
    const value = new RegExp(`['"]${name}['"]\\s*:\\s*${pattern.source}`).exec(text)?.[1];
    if (value === undefined) throw new WeftError(`the .npy header is damaged: it has no valid '${name}'`);
    return value;
  };
  const dtype = field('descr', /('[^']*'|"[^"]*"|\[)/).slice(1, -1);
  const code = dtype.replace(/^[<>|=]/, '');
  const type = ELEMENT_TYPES.find((candidate) => DTYPES[candidate] === code) ?? READ_ONLY_DTYPES.get(code);
  if (code === 'O') throw new WeftError('the array holds pickled Python objects, which Weft never reads');
  if (!type) {
    const kind = dtype === '' ? 'records' : `dtype '${dtype}'`;
    throw new WeftError(`the array holds ${kind}, but Weft reads only booleans, integers, floats and complex numbers`);
  }
  const sizes = field('shape', /\(\s*((?:\d{1,15}L?\s*,\s*)*(?:\d{1,15}L?\s*)?)\)/);
  const shape = (sizes.match(/\d+/g) ?? []).map(Number);
  if (shape.length > MOST_AXES)
    throw new WeftError(`the array has ${shape.length} axes, but the limit is ${MOST_AXES}`);
  // Even an empty array must have strides.
  if (!Number.isSafeInteger(elementCount(shape.filter(Boolean)))) {
    throw new WeftError('the .npy header is damaged: its shape has more than 2^53 elements');
  }
  return {
    type,
    shape,
    bigEndian: dtype.startsWith('>'),
    columnMajor: field('fortran_order', /(True|False)/) === 'True',
  };
}

function swapBytes(bytes: Uint8Array, wordSize: number): Uint8Array {
  const swapped = new Uint8Array(bytes.length);
  for (let word = 0; word < bytes.length; word += wordSize) {
    for (let byte = 0; byte < wordSize; byte++) swapped[word + byte] = bytes[word + wordSize - 1 - byte];
  }
  return swapped;
}

function toRowMajor(source: Uint8Array, shape: readonly number[], size: number): Uint8Array {
  const target = new Uint8Array(source.length);
  let written = 0;
  const copy = (axis: number, offset: number, stride: number): void => {
    if (axis === shape.length) for (let byte = 0; byte < size; byte++) target[written++] = source[offset + byte];
    else for (let i = 0; i < shape[axis]; i++) copy(axis + 1, offset + i * stride, stride * shape[axis]);
  };
  if (source.length > 0) copy(0, 0, size);
  return target;
}
