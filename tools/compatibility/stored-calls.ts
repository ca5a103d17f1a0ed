// Calls as a stored folder's calls.json records them, and making one. This form must stay readable, as the modules must.
import { arrayConstructor, isElementType, WeftError, type Tensor } from '@weft/module-format';
import { load, type LoadOptions, type Model } from '@weft/api';

/** A tensor's type, its shape, and the entries of its typed array: `f32 [2,1] 0.5 3`. So narrow floats are bit patterns. */
export type TensorText = string;

/** All that a caller can see of a call. */
export interface Effects {
  readonly results?: readonly TensorText[];
  /** The mutable arguments, after the call. */
  readonly updated?: readonly TensorText[];
  readonly traces?: readonly { readonly key: string; readonly values: readonly TensorText[] }[];
  /** The message of the check that failed, which is in the module. */
  readonly error?: string;
}

export interface StoredCall {
  readonly function: string;
  readonly inputs: readonly TensorText[];
  readonly expected: Effects;
}

export function textOf({ type, shape, data }: Tensor): TensorText {
  return [type, JSON.stringify(shape), ...data].join(' ');
}

export function tensorOf(text: TensorText): Tensor {
  const [type, shape, ...entries] = text.split(' ');
  if (!isElementType(type)) throw new Error(`${type} is no longer an element type`);
  const data = new (arrayConstructor(type))(entries.length);
  const isWide = data instanceof BigInt64Array || data instanceof BigUint64Array;
  entries.forEach((entry, at) => (data[at] = isWide ? BigInt(entry) : Number(entry)));
  return { type, shape: JSON.parse(shape), data };
}

/** Loads a module, and makes the calls in order. They too get the options' signal. */
export async function effectsOf(
  module: Uint8Array,
  calls: readonly Omit<StoredCall, 'expected'>[],
  options: LoadOptions,
): Promise<Effects[]> {
  const traces: { key: string; values: TensorText[] }[] = [];
  const onTrace: LoadOptions['onTrace'] = (key, values) => void traces.push({ key, values: values.map(textOf) });
  const model = await load(module, { ...options, onTrace });
  try {
    const all: Effects[] = [];
    for (const call of calls) {
      const effects = await makeCall(model, call.function, call.inputs.map(tensorOf), options.signal);
      all.push({ ...effects, ...(traces.length > 0 && { traces: traces.splice(0) }) });
    }
    return all;
  } finally {
    await model.dispose();
  }
}

async function makeCall(model: Model, name: string, tensors: Tensor[], signal?: AbortSignal): Promise<Effects> {
  const specs = model.functions[name].inputs;
  // Only a tensor on the device can be donated.
  const inputs = await Promise.all(tensors.map((tensor, at) => (specs[at].donated ? model.upload(tensor) : tensor)));
  try {
    const results = (await model.invoke(inputs, { function: name, signal })).results.map(textOf);
    const updated = tensors.filter((_, at) => specs[at].mutable).map(textOf);
    return { results, ...(updated.length > 0 && { updated }) };
  } catch (error) {
    if (!(error instanceof WeftError)) throw error;
    return { error: error.message.replace(`${name}: `, '') };
  }
}
