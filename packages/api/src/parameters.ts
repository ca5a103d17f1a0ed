// The forms in which parameters can be given, and their conversion to the runtime's providers.
import { arrayConstructor, isElementType, tensorBytes, WeftError } from '@weft/module-format';
import type { ModuleSource, ParameterEntry } from '@weft/runtime';
import { openLocation, type OpenLocation } from '@weft/runtime/internal';
import type { ParameterProvider, Tensor } from '@weft/runtime';
import { readParameters, splitScope } from '@weft/tensor-io';

/**
 * A .safetensors or .irpa file, tensors by key, or a provider. A string is a URL or a path, which may begin with `scope=`.
 */
export type ParameterSource = string | URL | ModuleSource | ParameterProvider | Readonly<Record<string, Tensor>>;

type Sources = ParameterSource | readonly ParameterSource[];

/** One source, several, or some for each scope. */
export type ModelParameters = Sources | Readonly<Record<string, Sources>>;

type Fields = Readonly<Record<string, unknown>>;

/** Calls `use` with a provider for each source. Files stay open until its promise settles. */
export async function withParameters<T>(
  parameters: ModelParameters | undefined,
  use: (providers: readonly ParameterProvider[]) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const opened: OpenLocation[] = [];
  const providers: ParameterProvider[] = [];
  const add = async (source: unknown, scope?: string): Promise<void> => {
    if (Array.isArray(source)) {
      for (const each of source) await add(each, scope);
    } else if (typeof source === 'string' || source instanceof URL) {
      const named = typeof source === 'string' && scope === undefined ? splitScope(source) : { scope, file: source };
      opened.push(await openLocation(named.file, undefined, signal));
      providers.push(await readParameters(opened[opened.length - 1], named.scope));
    } else if (isFile(source)) {
      providers.push(await readParameters(source, scope));
    } else if (isProvider(source)) {
      providers.push({ name: source.name, scope: scope ?? source.scope, entries: source.entries });
    } else if (isRecord(source) && (scope !== undefined || Object.values(source).some(isMeantAsTensor))) {
      providers.push({ name: 'the given tensors', scope, entries: new Map(Object.entries(source).map(toEntry)) });
    } else if (isRecord(source)) {
      for (const [name, sources] of Object.entries(source)) await add(sources, name);
    } else {
      const found = Object.prototype.toString.call(source);
      throw new WeftError(`parameters must be paths, URLs, bytes, Blobs or records of tensors, but one is ${found}`);
    }
  };
  try {
    await add(parameters ?? []);
    return await use(providers);
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    await Promise.all(opened.map(({ close }) => close()));
  }
}

function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

function isRecord(value: unknown): value is Fields {
  return tagOf(value) === 'Object';
}

function isFile(value: unknown): value is ModuleSource {
  const holdsBytes = ['Uint8Array', 'ArrayBuffer', 'SharedArrayBuffer', 'Blob', 'File'].includes(tagOf(value));
  return holdsBytes || (isRecord(value) && typeof value.read === 'function');
}

function isProvider(value: unknown): value is ParameterProvider {
  return isRecord(value) && typeof (value.entries as Fields | undefined)?.has === 'function';
}

function isMeantAsTensor(value: unknown): boolean {
  return isRecord(value) ? Array.isArray(value.shape) : ArrayBuffer.isView(value) && !isFile(value);
}

function toEntry([key, value]: [string, unknown]): [string, ParameterEntry] {
  const { type, shape, data } = Object(value) as Fields;
  if (typeof type !== 'string' || !isElementType(type) || !Array.isArray(shape)) {
    throw new WeftError(`the parameter '${key}' must be a tensor: { type, shape, data }`);
  }
  const expected = arrayConstructor(type).name;
  if (tagOf(data) !== expected) {
    throw new WeftError(`the parameter '${key}' is ${type}, so pass ${expected} data, not ${tagOf(data)}`);
  }
  const bytes = tensorBytes(value as Tensor);
  return [key, { type, shape, size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) }];
}
