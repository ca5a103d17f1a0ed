// Makes a call's arguments from files, typed values and a seed.
import { seededInputs } from '@weft/diagnose';
import { elementCount, formatTensorType, messageOf, tensorFromValues, WeftError } from '@weft/module-format';
import type { Tensor, TensorSpec } from '@weft/module-format';
import { parseTensor, readArguments, readNpz } from '@weft/tensor-io';
import { inputLabel, labelsOfDims } from '../run/dynamic-dims.ts';
import { roleOf } from '../run/input-roles.ts';
import { readFile } from './read-file.ts';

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
    const takers = new Map([...specs.entries()].filter(([at]) => given.get(at) === file));
    tensors[position] = await named(position, () => readInput(file, takers, position));
    for (const [axis, label] of labelsOfDims(spec, position).entries()) sizes.set(label, tensors[position].shape[axis]);
  }
  for (const [position, spec] of specs.entries()) {
    const shape = spec.shape.map((size, axis) => size ?? sizes.get(labelsOfDims(spec, position)[axis]) ?? 1);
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

/** The inputs that were given one file, by their positions. */
type Takers = ReadonlyMap<number, TensorSpec>;

async function readInput(file: File, takers: Takers, position: number): Promise<Tensor> {
  const bytes = new Uint8Array(await readFile(file));
  try {
    const isArchive = /\.npz$/i.test(file.name);
    if (!isArchive && takers.size > 1) throw new WeftError('only a .npz archive can hold several inputs');
    const name = isArchive ? arrayFor([...(await readNpz(bytes)).keys()], takers, position) : undefined;
    const read = (value: string) => readArguments([value], [takers.get(position) as TensorSpec], () => bytes);
    if (name !== undefined) return (await read(`@input.npz:${name}`))[0];
    const [tensor, ...others] = await read('*input.npy');
    if (others.length > 0) throw new WeftError('the file holds several arrays');
    return tensor;
  } catch (error) {
    throw new WeftError(`${file.name}: ${messageOf(error).replace(/^--input=[@*]input\.np[yz]\S*: /, '')}`);
  }
}

/** The array with the input's name, or that which NumPy numbered as its position. Order counts only where it can't mislead. */
function arrayFor(names: readonly string[], takers: Takers, position: number): string {
  const nameFor = (at: number) => [takers.get(at)?.name, `arr_${at}`].find((name) => name && names.includes(name));
  const isPlain = takers.size === 1 || [...takers].every(([at, { name }]) => !name && !nameFor(at));
  const inOrder = isPlain && names.length === takers.size ? names[[...takers.keys()].indexOf(position)] : undefined;
  const name = nameFor(position) ?? inOrder;
  if (name === undefined) throw new WeftError(`no array has this input's name; it holds ${names.join(', ') || 'none'}`);
  return name;
}
