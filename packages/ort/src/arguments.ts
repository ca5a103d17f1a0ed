// The overloads of `create` and `run`.
import type { InferenceSession, Tensor } from 'onnxruntime-common';

export type ModelSource = string | URL | Blob | Uint8Array;

type Fields = Readonly<Record<string, unknown>>;

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

/** A tensor may come from another copy of onnxruntime-common, such as its CommonJS build, or be a library's look-alike. */
export function isTensor(value: unknown): value is Tensor {
  return isObject(value) && Array.isArray(value.dims) && typeof value.type === 'string' && 'data' in value;
}

/** Unlike instanceof, this also knows a buffer from another realm. */
export function isBuffer(value: unknown): value is ArrayBufferLike {
  return /^\[object (Shared)?ArrayBuffer\]$/.test(Object.prototype.toString.call(value));
}

function objectFrom(value: unknown = {}): Fields {
  if (!isObject(value)) throw new TypeError("'options' must be an object");
  return value;
}

/** An option that is null is left out, as in onnxruntime-web. */
function optionsFrom(value: unknown): Fields {
  return Object.fromEntries(Object.entries(objectFrom(value)).filter(([, option]) => option !== null));
}

export function readCreation(model: unknown, rest: readonly unknown[]): [ModelSource, InferenceSession.SessionOptions] {
  if (typeof model === 'string' || model instanceof URL || model instanceof Blob) return [model, optionsFrom(rest[0])];
  if (ArrayBuffer.isView(model))
    return [new Uint8Array(model.buffer, model.byteOffset, model.byteLength), optionsFrom(rest[0])];
  if (!isBuffer(model)) throw new TypeError('the model must be a path, a URL, a Blob or bytes');
  if (typeof rest[0] !== 'number') return [new Uint8Array(model), optionsFrom(rest[0])];

  const [offset, length = model.byteLength - offset, options] = rest as [number, unknown, unknown];
  if (typeof length !== 'number') throw new TypeError("'byteLength' must be a number");
  if (![offset, length].every(Number.isSafeInteger) || offset < 0 || length <= 0 || offset + length > model.byteLength)
    throw new RangeError(`${length} bytes from ${offset} are not a part of a buffer of ${model.byteLength}`);
  return [new Uint8Array(model, offset, length), optionsFrom(options)];
}

/** In the order of the model's inputs. */
export function readFeeds(feeds: unknown, inputNames: readonly string[]): Tensor[] {
  if (!isObject(feeds) || Array.isArray(feeds) || isTensor(feeds))
    throw new TypeError("'feeds' must be an object that has a tensor for each input's name");
  const tensors = inputNames.map((name) => {
    const value = feeds[name];
    if (value === undefined) throw new Error(`input '${name}' is missing in 'feeds'`);
    if (!isTensor(value)) throw new TypeError(`input '${name}' must be a Tensor`);
    return value;
  });
  const stranger = Object.keys(feeds).find((name) => !inputNames.includes(name));
  if (stranger !== undefined) throw new Error(`invalid input '${stranger}'; the model has ${listOf(inputNames)}`);
  return tensors;
}

/** The outputs that are wanted, each with the tensor to fill if the caller has one. */
export type Fetches = ReadonlyMap<string, Tensor | null>;

export function readFetches(
  [second, third]: readonly unknown[],
  outputNames: readonly string[],
): [Fetches, InferenceSession.RunOptions] {
  const toMake = (names: readonly string[]): Fetches => new Map(names.map((name) => [name, null]));
  if (Array.isArray(second)) {
    if (second.length === 0) throw new TypeError("'fetches' cannot be an empty array");
    for (const name of second) {
      if (typeof name !== 'string') throw new TypeError("'fetches' must be an array of names, or an object");
      if (!outputNames.includes(name))
        throw new RangeError(`'fetches' contains invalid output name: ${name}; the model has ${listOf(outputNames)}`);
    }
    return [toMake(second), optionsFrom(third)];
  }
  if (isTensor(second)) throw new TypeError("'fetches' cannot be a Tensor");
  // An object is the fetches if it names an output, and otherwise the options.
  const given = objectFrom(second);
  const named = outputNames.flatMap((name) => {
    const value = Object.hasOwn(given, name) ? given[name] : undefined;
    return value === null || isTensor(value) ? [[name, value] as const] : [];
  });
  return named.length > 0 ? [new Map(named), optionsFrom(third)] : [toMake(outputNames), given];
}

function listOf(names: readonly string[]): string {
  return names.map((name) => `'${name}'`).join(', ') || 'none';
}
