// Arguments for a function that was given none.
import { componentCount, elementCount, integerRange, tensorFromValues } from '@weft/module-format';
import type { Tensor, TensorSpec } from '@weft/module-format';

/** What decides the values and the sizes that `seededInputs` gives. */
export interface SeedOptions {
  readonly seed?: number;
  /** The size of each dynamic dim, or a function that is asked for each in turn. */
  readonly dynamicSize?: number | (() => number);
}

/** Integers stay this small, so that they serve as indices, token ids, counts and divisors. */
const GREATEST_INTEGER = 3;

/** Floats are uniform in [-1, 1), and integers in [1, 3], or [0, 1] where their type is too small. */
export function seededInputs(specs: readonly TensorSpec[], { seed = 0, dynamicSize = 3 }: SeedOptions = {}): Tensor[] {
  let state = seed;
  const uniform = (): number => {
    // A Weyl sequence through MurmurHash3's finaliser.
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  return specs.map(({ type, shape: declared }) => {
    const shape = declared.map((size) => size ?? (typeof dynamicSize === 'number' ? dynamicSize : dynamicSize()));
    const greatest = integerRange(type)?.[1];
    const draw = (): number => {
      if (greatest === undefined) return 2 * uniform() - 1;
      return greatest < GREATEST_INTEGER ? Math.round(uniform()) : 1 + Math.floor(uniform() * GREATEST_INTEGER);
    };
    return tensorFromValues(
      type,
      shape,
      Float64Array.from({ length: elementCount(shape) * componentCount(type) }, draw),
    );
  });
}
