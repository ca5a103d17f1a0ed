// Makes a call's arguments from files, typed values and a seed.
import { seededInputs } from '@weft/diagnose';
import { elementCount, formatTensorType, messageOf, tensorFromValues, WeftError } from '@weft/module-format';
import type { Tensor, TensorSpec } from '@weft/module-format';
import { parseTensor, readArguments, readNpz } from '@weft/tensor-io';
import { dimLabel, inputLabel } from '../run/dynamic-dims.ts';
import { roleOf } from '../run/input-roles.ts';

/** Keeps a mistyped size from taking the tab down. */
const MOST_ELEMENTS = 2 ** 26;

export interface InputChoices {
  readonly seed: number;
  /** By the label of each dynamic dim. */
  readonly sizes: ReadonlyMap<string, number>;
  /** By the input's position: a file, or typed values. Any other input is seeded. */
  readonly given: ReadonlyMap<number, File | string>;
}

export async function makeInputs(
  specs: readonly TensorSpec[],
  { seed, given, ...choices }: InputChoices,
): Promise<Tensor[]> {
  const named = async (position: number, make: () => Tensor | Promise<Tensor>): Promise<Tensor> => {
    try {
      return await make();
    } catch (error) {
      throw new WeftError(`${inputLabel(specs[position], position)}: ${messageOf(error)}`);
    }
  };

  // Files come first, since their shapes settle the dims that other inputs share.
  const [tensors, sizes] = [new Array<Tensor>(), new Map(choices.sizes)];
  for (const [position, spec] of specs.entries()) {
    const file = given.get(position);
    if (typeof file !== 'object') continue;
    tensors[position] = await named(position, () => readInput(file, spec, position));
    for (const [axis, size] of tensors[position].shape.entries()) sizes.set(dimLabel(spec, position, axis), size);
  }
  for (const [position, spec] of specs.entries()) {
    const shape = spec.shape.map((size, axis) => size ?? sizes.get(dimLabel(spec, position, axis)) ?? 1);
    const text = given.get(position);
    if (typeof text !== 'object')
      tensors[position] = await named(position, () => generate(spec, shape, text?.trim(), seed + position));
  }
  return tensors;
}

function generate(spec: TensorSpec, shape: number[], text: string | undefined, seed: number): Tensor {
  const [type, count, role] = [formatTensorType(spec.type, shape), elementCount(shape), roleOf(spec)];
  if (count > MOST_ELEMENTS) throw new WeftError(`${type} is too large to make here; choose smaller sizes`);
  if (text) return parseTensor(`${type}=${text}`, spec.type);
  if (!role) return seededInputs([{ ...spec, shape }], { seed })[0];
  const values = Float64Array.from({ length: count }, (_, at) => role.valueAt(at % (shape.at(-1) ?? 1)));
  return tensorFromValues(spec.type, shape, values);
}

/** From an archive, an input takes the array with its name, or the only one, or that which NumPy numbered as its position. */
async function readInput(file: File, spec: TensorSpec, position: number): Promise<Tensor> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    if (!/\.npz$/i.test(file.name)) return (await readArguments(['@input.npy'], [spec], () => bytes))[0];
    const names = [...(await readNpz(bytes)).keys()];
    const name = [spec.name, `arr_${position}`].find((each) => each && names.includes(each));
    if (!name && names.length !== 1)
      throw new WeftError(`no array has this input's name; there are ${names.join(', ')}`);
    return (await readArguments([`@input.npz:${name ?? names[0]}`], [spec], () => bytes))[0];
  } catch (error) {
    throw new WeftError(`${file.name}: ${messageOf(error).replace(/^--input=@input\.np[yz]\S*: /, '')}`);
  }
}
