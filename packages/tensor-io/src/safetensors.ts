// The .safetensors format: the size of a JSON index, that index, and then the tensors with no gaps between them.

import { elementCount, elementSize, tensorBytes, WeftError } from '@weft/module-format';
import type { ByteSource, ParameterEntry, Tensor } from '@weft/module-format';
import { isShape, TYPE_NAMES } from './parameter-types.ts';
import {
  cutOff,
  decodeText,
  failure,
  LARGEST_INDEX,
  parseObject,
  readersAt,
  readRange,
  readSize,
  viewOf,
} from './ranges.ts';

const PREFIX_SIZE = 8;
const METADATA_KEY = '__metadata__';

/** Whether a file's first bytes are a plausible size, and the start of a JSON object. */
export function isSafetensors(head: Uint8Array): boolean {
  if (head.length <= PREFIX_SIZE || readSize(viewOf(head), 0) > LARGEST_INDEX) return false;
  return /[{\s]/.test(String.fromCharCode(head[PREFIX_SIZE]));
}

export async function readSafetensors(source: ByteSource): Promise<Map<string, ParameterEntry>> {
  const damaged = (cause: string) => failure(source, `the .safetensors file is damaged: ${cause}`);
  const indexSize = readSize(viewOf(await readRange(source, 0, PREFIX_SIZE)), 0);
  const index = parseObject(decodeText(await readRange(source, PREFIX_SIZE, indexSize)));
  if (!index) throw damaged('its index is not a JSON object');

  const tensors = Object.entries(index)
    .filter(([key]) => key !== METADATA_KEY)
    .map(([key, value]) => {
      const { dtype, shape, data_offsets: range } = Object(value) as Record<string, unknown>;
      if (
        typeof dtype !== 'string' ||
        !isShape(shape) ||
        !isShape(range) ||
        range.length !== 2 ||
        range[1] < range[0]
      ) {
        throw damaged(`'${key}' needs a dtype, a shape and two data offsets`);
      }
      const [names, size] = [TYPE_NAMES.find(({ safetensors }) => safetensors === dtype), range[1] - range[0]];
      if (names && elementCount(shape) * elementSize(names.type) !== size) {
        throw damaged(`'${key}' is ${[...shape, names.type].join('x')}, but has ${size} bytes`);
      }
      return { key, type: names?.type ?? dtype, shape, size, start: PREFIX_SIZE + indexSize + range[0] };
    });

  let end = PREFIX_SIZE + indexSize;
  for (const { key, start, size } of tensors.toSorted((a, b) => a.start - b.start || a.size - b.size)) {
    if (start !== end) throw damaged(`'${key}' ${start < end ? 'overlaps' : 'does not follow'} what comes before it`);
    end += size;
  }
  if (end > source.size) throw cutOff(source, end);
  if (end < source.size) throw damaged(`it has ${source.size} bytes, but should have ${end}`);
  return new Map(tensors.map(({ key, start, ...described }) => [key, { ...described, ...readersAt(source, start) }]));
}

/** The parts of a file, in order. They share the tensors' memory. A type of one byte that has no name is written as bytes. */
export function writeSafetensors(tensors: Iterable<readonly [string, Tensor]>): Uint8Array[] {
  // With the widest elements first, every tensor is aligned.
  const ordered = [...tensors].sort(([, a], [, b]) => elementSize(b.type) - elementSize(a.type));
  let end = 0;
  const index = ordered.map(([key, { type, shape, data }]) => {
    const dtype = TYPE_NAMES.find((names) => names.type === type)?.safetensors ?? (elementSize(type) === 1 && 'U8');
    if (!dtype) throw new WeftError(`'${key}' has the type ${type}, which a .safetensors file cannot hold`);
    if (key === METADATA_KEY) throw new WeftError(`a .safetensors file cannot hold a tensor called '${key}'`);
    return [key, { dtype, shape, data_offsets: [end, (end += data.byteLength)] }];
  });
  const text = new TextEncoder().encode(JSON.stringify(Object.fromEntries(index)));
  const head = new Uint8Array(PREFIX_SIZE + Math.ceil(text.length / 8) * 8).fill(' '.charCodeAt(0));
  viewOf(head).setBigUint64(0, BigInt(head.length - PREFIX_SIZE), true);
  head.set(text, PREFIX_SIZE);
  return [head, ...ordered.map(([, tensor]) => tensorBytes(tensor))];
}
