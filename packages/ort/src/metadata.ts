// A model's inputs and outputs, in onnxruntime's terms.
import type { OnnxDescription, OnnxValueDescription } from '@weft/input-onnx';
import type { Signature, TensorSpec } from '@weft/runtime';
import type { InferenceSession, Tensor } from 'onnxruntime-common';
import { tensorTypeOf } from './host-tensors.ts';

export function withDimSizes(description: OnnxDescription, sizes: ReadonlyMap<string, number>): OnnxDescription {
  const fix = (value: OnnxValueDescription): OnnxValueDescription => ({
    ...value,
    shape: value.shape?.map((dim) => (typeof dim === 'string' ? (sizes.get(dim) ?? dim) : dim)),
  });
  return { ...description, inputs: description.inputs.map(fix), outputs: description.outputs.map(fix) };
}

/** What the file declares, put right by what the compiler inferred, if it has run. */
export function metadataOf(
  values: readonly OnnxValueDescription[],
  specs?: readonly TensorSpec[],
): InferenceSession.ValueMetadata[] {
  return values.map(({ name, type: declaredType, shape: declared }, at) => {
    const spec = specs?.[at];
    const type = tensorTypeOf(spec?.type ?? declaredType);
    if (!type) return { name, isTensor: false };
    const fits = declared?.length === spec?.shape.length;
    const shape = spec?.shape.map((size, axis) => size ?? (fits ? declared?.[axis] : undefined) ?? '');
    return { name, isTensor: true, type, shape: shape ?? declared ?? [] };
  });
}

/** A `Tensor` has only some of Weft's types, and a flag may have changed one. */
export function checkSignature({ inputs, outputs }: Signature, description: OnnxDescription): void {
  for (const { name, type } of [...inputs, ...outputs]) {
    if (!tensorTypeOf(type))
      throw new Error(`'${name}' is of ${type}, which a Tensor can't hold; cast it in the model`);
  }
  for (const [at, { name, type }] of description.inputs.entries()) {
    if (inputs[at].type !== type) throw new Error(`env.weft.flags make '${name}' ${inputs[at].type}, not ${type}`);
  }
}

export function checkFeed({ name, type, shape }: OnnxValueDescription, { type: given, dims }: Tensor): void {
  const expected = tensorTypeOf(type);
  if (given !== expected) throw new TypeError(`input '${name}' must be ${expected ?? type}, but is ${given}`);
  if (!shape) return;
  if (dims.length !== shape.length || shape.some((size, axis) => typeof size === 'number' && size !== dims[axis])) {
    const wanted = shape.map((dim) => (dim === '' ? '?' : dim));
    throw new Error(`input '${name}' must have the dims [${wanted.join(', ')}], but has [${dims.join(', ')}]`);
  }
}
