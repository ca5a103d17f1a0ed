// The values of `--input=` and `--expected_output=`: text, arrays in .npy and .npz files, and raw bytes.

import {
  describeWrongFile,
  elementCount,
  elementSize,
  formatTensorType,
  recogniseFile,
  tensorFromBytes,
  WeftError,
} from '@weft/module-format';
import type { Tensor, TensorSpec } from '@weft/module-format';
import { inContext } from './context.ts';
import { readNpyAt, withOpaqueType } from './npy.ts';
import { readNpz } from './npz.ts';
import { isNumber, parseTensor, parseTensorType } from './tensor-text.ts';

/** Gives the contents of a file that a value names. */
export type ReadFile = (path: string) => Uint8Array | Promise<Uint8Array>;

/** `[TYPE=]` then `@` (from the start), `+` (the next) or `*` (all that remain), then `PATH` or `PATH.npz:NAME`. */
export interface FileValue {
  readonly rawType?: string;
  readonly mode: string;
  readonly path: string;
  readonly arrayName?: string;
}

/** The parts of a value that names a file; undefined for any other value. */
export function parseFileValue(text: string): FileValue | undefined {
  const match = /^(?:([^=@+*]+)=)?([@+*])(.+?)(?:(?<=\.npz):(.+))?$/s.exec(text);
  if (!match) return undefined;
  const [, rawType, mode, path, arrayName] = match;
  const isSignedNumber = mode === '+' && isNumber(path.split(/[\s,]/, 1)[0]);
  return isSignedNumber ? undefined : { rawType, mode, path, arrayName };
}

/** The tensors that `--input=` values stand for. `specs` settle what the text leaves open, such as signedness. */
export async function readArguments(
  texts: readonly string[],
  specs: readonly TensorSpec[],
  readFile: ReadFile,
): Promise<Tensor[]> {
  const reader = new ValueReader('--input', readFile);
  const tensors: Tensor[] = [];
  for (const text of texts) tensors.push(...(await reader.read(text, specs.slice(tensors.length))));
  return tensors;
}

/** What `--expected_output=` values stand for: for each of `specs`, a tensor, or undefined for `(ignored)`. */
export async function readExpectations(
  texts: readonly string[],
  specs: readonly TensorSpec[],
  readFile: ReadFile,
): Promise<(Tensor | undefined)[]> {
  const reader = new ValueReader('--expected_output', readFile);
  const tensors: (Tensor | undefined)[] = [];
  for (const text of texts) {
    tensors.push(...(text === '(ignored)' ? [undefined] : await reader.read(text, specs.slice(tensors.length))));
  }
  if (tensors.length !== specs.length) {
    const counts = `--expected_output gives ${tensors.length}, but the function returns ${specs.length}`;
    throw new WeftError(`the number of results differs: ${counts}; write (ignored) for one that does not matter`);
  }
  return tensors;
}

interface OpenFile {
  readonly bytes: Uint8Array;
  /** Where the last read ended: in arrays for a .npz file, else in bytes. */
  position: number;
  arrays?: Map<string, Tensor>;
}

const LONGEST_QUOTE = 200;

class ValueReader {
  readonly #files = new Map<string, OpenFile>();

  constructor(
    readonly flag: string,
    readonly readFile: ReadFile,
  ) {}

  /** `specs` are those still to be filled. */
  read(text: string, specs: readonly TensorSpec[]): Promise<Tensor[]> {
    const quote = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
    return inContext(`${this.flag}=${quote}`, async () => {
      const value = parseFileValue(text);
      if (!value && /^[^=]+\.np[yz]$/.test(text)) throw new WeftError(`to read a file, write @${text}`);
      if (!value) return [parseTensor(text.trim(), specs.at(0)?.type)];
      const file = this.#files.get(value.path) ?? { bytes: await this.readFile(value.path), position: 0 };
      this.#files.set(value.path, file);
      if (value.mode === '@') file.position = 0;
      if (value.rawType !== undefined) return [readRaw(file, value.rawType, value, specs.at(0))];
      const arrays = isArchive(file, value) ? await readArchive(file, value, specs) : readArrays(file, value);
      return arrays.map((array, at) => withOpaqueType(array, specs.at(at)?.type));
    });
  }
}

/** Its contents count for more than its name. */
function isArchive({ bytes }: OpenFile, { path, arrayName }: FileValue): boolean {
  const kind = recogniseFile(bytes)?.kind;
  return kind === 'npz' || arrayName !== undefined || (kind !== 'npy' && path.endsWith('.npz'));
}

function readRaw(file: OpenFile, typeText: string, { mode, path }: FileValue, spec?: TensorSpec): Tensor {
  if (mode === '*') throw new WeftError('raw bytes are read with @ or +, not *');
  if (/\.np[yz]$/.test(path)) throw new WeftError(`a NumPy file holds its own type; leave out '${typeText}='`);
  // Raw bytes may begin in any way, so only the longest signature counts.
  if (recogniseFile(file.bytes)?.kind === 'git-lfs') throw new WeftError(describeWrongFile('raw values', file.bytes));
  const { type, shape } = parseTensorType(typeText, spec?.type);
  const size = elementCount(shape) * elementSize(type);
  const left = file.bytes.length - file.position;
  if (size > left) throw new WeftError(`${formatTensorType(type, shape)} takes ${size} bytes, but ${left} are left`);
  return tensorFromBytes(type, shape, file.bytes.subarray(file.position, (file.position += size)));
}

function readArrays(file: OpenFile, { mode }: FileValue): Tensor[] {
  const isAtEnd = () => file.position > 0 && file.position === file.bytes.length;
  const next = () => {
    if (isAtEnd()) throw new WeftError('the file has no more arrays');
    const { tensor, end } = readNpyAt(file.bytes, file.position);
    file.position = end;
    return tensor;
  };
  if (mode !== '*') return [next()];
  const tensors: Tensor[] = [];
  while (!isAtEnd()) tensors.push(next());
  return tensors;
}

/** An archive is a whole list of values, so `@` reads all of it: by name if it can, and else in order. */
async function readArchive(file: OpenFile, { mode, arrayName }: FileValue, specs: readonly TensorSpec[]) {
  const arrays = (file.arrays ??= await readNpz(file.bytes));
  if (arrayName !== undefined) {
    const tensor = arrays.get(arrayName);
    if (tensor) return [tensor];
    throw new WeftError(`there is no array called '${arrayName}'; there are ${[...arrays.keys()].join(', ')}`);
  }
  const named = specs.slice(0, arrays.size).flatMap(({ name }) => (name && arrays.get(name)) || []);
  const isWhole = mode !== '+' && file.position === 0;
  if (isWhole && named.length < arrays.size) refuseMisplaced([...arrays.keys()], specs);
  const ordered = isWhole && named.length === arrays.size ? named : [...arrays.values()];
  const tensors = ordered.slice(file.position, mode === '+' ? file.position + 1 : undefined);
  if (mode === '+' && tensors.length === 0) throw new WeftError('the file has no more arrays');
  file.position += tensors.length;
  return tensors;
}

/** Arrays that go by order must not have the name of another position, which would be a mistake that nothing else shows. */
function refuseMisplaced(names: readonly string[], specs: readonly TensorSpec[]): void {
  const expected = specs.map(({ name }) => name);
  if (names.some((name, at) => name !== expected[at] && expected.includes(name))) {
    const lists = `the arrays are called ${names.join(', ')}, but ${expected.map((name) => name ?? '?').join(', ')} are expected`;
    throw new WeftError(`${lists}; rename them, or choose each as FILE.npz:NAME`);
  }
}
