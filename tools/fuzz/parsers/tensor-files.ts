// What the formats of tensor files share: their seeds' contents, and how a file of parameters is used.
import { elementCount, tensorFromValues, type ElementType, type Tensor } from '@weft/module-format';
import { readParameters } from '@weft/tensor-io';

const counting = (type: ElementType, shape: number[]): Tensor =>
  tensorFromValues(
    type,
    shape,
    Array.from({ length: elementCount(shape) }, (_, at) => at % 2),
  );

export const TENSORS: readonly (readonly [string, Tensor])[] = Object.entries({
  weight: counting('f32', [2, 3, 2]),
  größe: counting('i64', []),
  empty: counting('f16', [0, 4]),
  mask: counting('i1', [5]),
});

/** An entry may stand for any size, and is read only if a module asks for that size. */
const MOST_READ = 4096;

export async function readEveryParameter(input: Uint8Array): Promise<void> {
  for (const [key, entry] of (await readParameters(input)).entries) {
    const length = Math.min(entry.size, MOST_READ);
    const { length: got } = await entry.read(entry.size - length, length);
    if (got !== length) throw new Error(`reading ${length} bytes of ${key} gave ${got}`);
  }
}
