// Turns whatever a user passes to a function into tensors that fit its signature, or says why it cannot.

import {
  arrayConstructor,
  componentCount,
  elementCount,
  elementWidth,
  formatSignature,
  formatTensorType,
  isElementType,
  isScalar,
  tensorFromBytes,
  tensorFromValues,
  WeftError,
} from '@weft/module-format';
import type { ElementType, ExportedFunction, Scalar, Tensor, TensorData, TensorSpec } from '@weft/module-format';
import { TensorHandle } from './device-tensor.ts';
import type { DeviceTensor } from './device-tensor.ts';

/** Values in row-major order, or nested as deep as the shape. A complex element is two values. */
export type InputValues = Scalar | TensorData | Uint8ClampedArray | readonly InputValues[];

/** One argument. Give a shape where the values alone leave dynamic dims open. */
export type Input =
  | InputValues
  | DeviceTensor
  | { readonly type?: ElementType; readonly shape: readonly number[]; readonly data: InputValues };

/** A call's arguments: by position, or as one object by name. */
export type Inputs = readonly Input[] | [Readonly<Record<string, Input>>];

/** A tensor at the start of one of the caller's own `GPUBuffer`s. */
export interface TensorInBuffer {
  readonly type: ElementType;
  readonly shape: readonly number[];
  readonly buffer: object;
}

type Fields = Readonly<Record<string, unknown>>;
type TypedArray = ArrayBufferView & ArrayLike<Scalar> & { readonly [Symbol.toStringTag]: string };

/** Typed arrays that hold a type's bytes just as its usual one does. */
const EQUIVALENT_ARRAYS: Partial<Record<ElementType, string>> = { ui8: 'Uint8ClampedArray', f16: 'Float16Array' };

/** One tensor for each argument. Typed arrays are shared, not copied. */
export function bindInputs(callee: ExportedFunction, given: readonly unknown[]): (Tensor | TensorHandle)[] {
  const { inputs } = callee.signature;
  const values = given.length === 1 && isByName(given[0], inputs) ? orderByName(callee, given[0]) : given;
  if (values.length !== inputs.length) {
    throw callError(
      callee,
      `expected ${inputs.length} argument${inputs.length === 1 ? '' : 's'}, but got ${values.length}`,
    );
  }
  const mutable: Tensor[] = [];
  return inputs.map((spec, index) =>
    forArgument(callee, index, () => {
      const input = values[index];
      if (input instanceof TensorHandle) {
        if (input.type === spec.type && fits(input.shape, spec)) return input;
        throw mismatch(spec, formatTensorType(input.type, input.shape));
      }
      const tensor = bindInput(spec, input);
      if (spec.mutable) mutable.push(checkWritable(tensor, input, mutable));
      return tensor;
    }),
  );
}

/** A tensor that has no signature to fit, and so must say what it is. */
export function bindTensor(input: unknown): Tensor | TensorInBuffer {
  const { type, shape, data, buffer } = isFields(input) ? input : ({} as Fields);
  if (typeof type === 'string' && isElementType(type) && isShape(shape))
    return buffer && data === undefined ? { type, shape, buffer } : bindValues({ type, shape }, data);
  throw new WeftError('expected a tensor: an object with an element `type`, a `shape` of whole numbers, and `data`');
}

/** Names the argument in the errors of `check`. */
export function forArgument<T>({ name, signature }: ExportedFunction, index: number, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof WeftError)) throw error;
    const spec = signature.inputs[index];
    throw new WeftError(`${name}: argument ${index}${spec.name ? ` (${spec.name})` : ''}: ${error.message}`);
  }
}

/** A call's updates reach the caller only through the very memory that it passed. */
function checkWritable(tensor: Tensor, input: unknown, others: readonly Tensor[]): Tensor {
  const given = isFields(input) ? input.data : input;
  const { buffer, byteOffset, byteLength } = tensor.data;
  if (byteLength > 0 && !(isTypedArray(given) && given.buffer === buffer)) {
    throw new WeftError(`the call updates it in place, so pass ${arrayConstructor(tensor.type).name} data`);
  }
  const overlaps = ({ data }: Tensor) =>
    data.buffer === buffer &&
    Math.max(data.byteOffset, byteOffset) < Math.min(data.byteOffset + data.byteLength, byteOffset + byteLength);
  if (others.some(overlaps)) throw new WeftError('it shares memory with another argument that the call updates');
  return tensor;
}

/** A mutable argument stays the caller's, who may transfer or shrink its buffer before the call ends. */
export function checkAttached(tensor: Tensor): Tensor {
  if (tensor.data.length > 0 || elementCount(tensor.shape) === 0) return tensor;
  throw new WeftError('a mutable argument was detached or resized during the call');
}

export function callError({ name, signature }: ExportedFunction, message: string): WeftError {
  return new WeftError(`${name}: ${message}\nnote: the signature is ${formatSignature(name, signature)}`);
}

function isByName(value: unknown, specs: readonly TensorSpec[]): value is Fields {
  if (!isFields(value)) return false;
  // A function's arguments may themselves be called `data` and `shape`, as a tensor's fields are.
  const namesArguments = () => Object.keys(value).every((key) => specs.some(({ name }) => name === key));
  return !('data' in value && 'shape' in value) || namesArguments();
}

function orderByName(callee: ExportedFunction, named: Fields): unknown[] {
  const names = callee.signature.inputs.map(({ name }) => name);
  const unknown = Object.keys(named).find((key) => !names.includes(key));
  if (unknown !== undefined) throw callError(callee, `no argument is called '${unknown}'`);
  return names.map((name, index) => {
    if (name === undefined) throw callError(callee, `argument ${index} has no name, so pass the arguments by position`);
    if (!Object.hasOwn(named, name)) throw callError(callee, `the argument '${name}' is missing`);
    return named[name];
  });
}

function bindInput(spec: TensorSpec, input: unknown): Tensor {
  if (!isFields(input)) return bindValues(spec, input);
  const { type = spec.type, shape, data } = input;
  if (!isShape(shape)) throw mismatch(spec, 'an object without a `shape` of whole numbers');
  if (type !== spec.type || !fits(shape, spec)) throw mismatch(spec, [...shape, String(type)].join('x'));
  return bindValues({ type: spec.type, shape }, data);
}

function bindValues(spec: TensorSpec, input: unknown): Tensor {
  if (isTypedArray(input)) return bindTypedArray(spec, input);
  if (isScalar(input)) return tensorFromValues(spec.type, inferShape(spec, 1), [input]);
  if (!Array.isArray(input)) throw mismatch(spec, describe(input));
  if (!isList(input[0])) return tensorFromValues(spec.type, inferShape(spec, input.length), input);

  const nesting: number[] = [];
  // An array may hold itself, so the descent ends once it is too deep for any element type.
  for (let list: unknown = input; isList(list) && nesting.length < spec.shape.length + 3; list = list[0]) {
    nesting.push(list.length);
  }
  const isComplex = componentCount(spec.type) === 2;
  const shape = isComplex ? nesting.slice(0, -1) : nesting;
  if (!fits(shape, spec) || (isComplex && nesting.at(-1) !== 2)) {
    throw mismatch(spec, `arrays nested as ${nesting.join('x')}`);
  }
  return tensorFromValues(spec.type, shape, flatten(input, nesting));
}

function bindTypedArray(spec: TensorSpec, array: TypedArray): Tensor {
  const { type } = spec;
  // Unlike instanceof, the tag also recognises arrays from another realm.
  const [kind, expected] = [array[Symbol.toStringTag], arrayConstructor(type).name];
  if (kind !== expected && kind !== EQUIVALENT_ARRAYS[type]) {
    throw mismatch(spec, `${kind} data; pass ${expected} data or a plain array`);
  }
  if (array.length === 0 && isDetached(array)) throw mismatch(spec, `a ${kind} whose buffer was detached or shrunk`);
  const shape = inferShape(spec, array.length);
  const bytes =
    array.length === 0 ? new Uint8Array() : new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  const width = elementWidth(type);
  const stray = width < 8 ? bytes.findIndex((byte) => byte >= 1 << width) : -1;
  if (stray >= 0) throw new WeftError(`element ${stray} is ${bytes[stray]}, which ${type} cannot hold`);
  return tensorFromBytes(type, shape, bytes);
}

/** Such an array looks empty, and would pass for a tensor with no elements. But its methods throw. */
function isDetached(array: TypedArray): boolean {
  try {
    Uint8Array.prototype.at.call(array, 0);
    return false;
  } catch {
    return true;
  }
}

/** The one shape that fits `spec` and has `length` values. */
function inferShape(spec: TensorSpec, length: number): number[] {
  const known = spec.shape.filter((size) => size !== null);
  const unknownCount = spec.shape.length - known.length;
  const unit = elementCount(known) * componentCount(spec.type);
  const got = `${length} value${length === 1 ? '' : 's'}`;
  if (unknownCount === 0 || unit === 0) {
    if (length !== unit) throw mismatch(spec, `${got} instead of ${unit}`);
    if (unknownCount === 0) return known;
  } else {
    if (length % unit !== 0) throw mismatch(spec, `${got}, which is not a multiple of ${unit}`);
    if (unknownCount === 1 || length === unit) return spec.shape.map((size) => size ?? length / unit);
  }
  throw mismatch(spec, `${got}, which leaves the shape open; pass { shape, data } or nested arrays`);
}

function flatten(input: unknown, nesting: readonly number[]): Scalar[] {
  const values: Scalar[] = [];
  const visit = (list: unknown, depth: number): void => {
    if (!isList(list) || list.length !== nesting[depth]) {
      throw new WeftError(`the nested arrays are ragged: not all at depth ${depth} have length ${nesting[depth]}`);
    }
    for (let index = 0; index < list.length; index++) {
      if (depth + 1 < nesting.length) visit(list[index], depth + 1);
      else values.push(list[index]);
    }
  };
  visit(input, 0);
  return values;
}

function fits(shape: readonly number[], spec: TensorSpec): boolean {
  return shape.length === spec.shape.length && shape.every((size, axis) => size === (spec.shape[axis] ?? size));
}

function mismatch({ type, shape, dimNames }: TensorSpec, got: string): WeftError {
  return new WeftError(`expected ${formatTensorType(type, shape, dimNames)}, but got ${got}`);
}

function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  return `a value of type ${typeof value === 'object' ? tagOf(value) : typeof value}`;
}

function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

function isFields(value: unknown): value is Fields {
  return !isList(value) && tagOf(value) === 'Object';
}

function isTypedArray(value: unknown): value is TypedArray {
  return ArrayBuffer.isView(value) && 'length' in value;
}

/** The elements are checked as they are converted. */
function isList(value: unknown): value is ArrayLike<Scalar> {
  return Array.isArray(value) || isTypedArray(value);
}

function isShape(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((size) => Number.isSafeInteger(size) && size >= 0);
}
