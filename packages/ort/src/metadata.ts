// A model's inputs and outputs, in onnxruntime's terms.
import type { OnnxDescription, OnnxValueDescription } from '@weft/input-onnx';
import type { Signature, TensorSpec } from '@weft/runtime';
import type { InferenceSession, Tensor } from 'onnxruntime-common';
import { tensorTypeOf } from './host-tensors.ts';

/** A name that only outputs have fixes nothing. */
export function withDimSizes(description: OnnxDescription, sizes: ReadonlyMap<string, number>): OnnxDescription {
  const inputDims = new Set(description.inputs.flatMap(({ shape }) => shape ?? []));
  const fix = (value: OnnxValueDescription): OnnxValueDescription => ({
    ...value,
    shape: value.shape?.map((dim) => (typeof dim === 'string' && inputDims.has(dim) ? (sizes.get(dim) ?? dim) : dim)),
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

/** The dims with which the model takes a feed. onnxruntime lets `[1]` pass for a scalar, and programs rely on that. */
export function checkedDims({ name, type, shape }: OnnxValueDescription, { type: given, dims }: Tensor): number[] {
  const expected = tensorTypeOf(type);
  if (given !== expected) throw new TypeError(`input '${name}' must be ${expected ?? type}, but is ${given}`);
  if (shape?.length === 0 && dims.length === 1 && dims[0] === 1) return [];
  const differs = (size: number | string, axis: number) => typeof size === 'number' && size !== dims[axis];
  if (shape && (dims.length !== shape.length || shape.some(differs))) {
    const wanted = shape.map((dim) => (dim === '' ? '?' : dim));
    throw new Error(`input '${name}' must have the dims [${wanted.join(', ')}], but has [${dims.join(', ')}]`);
  }
  return [...dims];
}
