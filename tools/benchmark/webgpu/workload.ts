// Works out from a model's signature which sizes are open, and what to call it with.
import { integerRange, type Signature, type TensorSpec } from '@weft/module-format';
import type { InputSpec } from '../contestants/protocol.ts';

export type Sizes = Readonly<Record<string, number>>;

export interface Workload {
  readonly inputs: readonly InputSpec[];
  /** Named dims that both engines are told. A decoder has none, since its sizes change. */
  readonly dims?: Sizes;
  /** For a decoder: the results that are its cache. */
  readonly cacheNames?: readonly string[];
}

/** A decoder's one open size: the length of the prompt, which is not timed. */
const CONTEXT = 'context';

const isCache = ({ name = '', shape }: TensorSpec): boolean => name.startsWith('past') && shape.length === 4;

/** As Hugging Face exports one: its cache is the last arguments, and all the results but the logits. */
function isDecoder({ inputs, outputs }: Signature): boolean {
  const count = inputs.filter(isCache).length;
  return count > 0 && count === outputs.length - 1 && inputs.slice(-count).every(isCache);
}

const labelOf = ({ name, dimNames }: TensorSpec, axis: number): string => dimNames?.[axis] || `${name}[${axis}]`;

function usualSize(spec: TensorSpec, axis: number): number {
  if (axis === 0 || /batch/i.test(labelOf(spec, axis))) return 1;
  return spec.shape.length !== 4 ? 128 : axis === 1 ? 3 : 224;
}

/** Each size that the user may choose, with a usual value. */
export function openSizes(signature: Signature): Sizes {
  if (isDecoder(signature)) return { [CONTEXT]: 128 };
  return Object.fromEntries(
    signature.inputs.flatMap((spec) =>
      spec.shape.flatMap((size, axis) => (size === null ? [[labelOf(spec, axis), usualSize(spec, axis)]] : [])),
    ),
  );
}

function valuesOf({ name = '', type, shape }: TensorSpec): InputSpec['values'] {
  if (!integerRange(type)) return shape.length === 4 && shape[1] === 3 ? 'picture' : 'noise';
  if (/token_type|segment/i.test(name)) return 'zeros';
  if (/position/i.test(name)) return 'positions';
  return /ids|tokens/i.test(name) ? 'tokens' : 'ones';
}

export function workloadOf(signature: Signature, sizes: Sizes): Workload {
  const { inputs, outputs } = signature;
  if (isDecoder(signature)) {
    return {
      inputs: inputs.map((spec) => {
        const shape = spec.shape.map((size, axis) => size ?? (axis === 2 ? sizes[CONTEXT] : 1));
        return { type: spec.type, shape, values: isCache(spec) ? 'cache' : valuesOf(spec) };
      }),
      cacheNames: outputs.slice(1).map(({ name = '' }) => name),
    };
  }
  const named = inputs.flatMap(({ dimNames = [] }) => dimNames);
  return {
    inputs: inputs.map((spec) => {
      const shape = spec.shape.map((size, axis) => size ?? sizes[labelOf(spec, axis)]);
      return { type: spec.type, shape, values: valuesOf({ ...spec, shape }) };
    }),
    dims: Object.fromEntries(Object.entries(sizes).filter(([label]) => named.includes(label))),
  };
}
