// The offsets, sizes and strides that `tensor.extract_slice` and `tensor.insert_slice` share.
import { attr, DYNAMIC, type TensorType, type Value } from '@weft/ir-core';
import { joinMixed, mixedFormat, splitMixed, type MixedList } from './mixed-list.ts';
import { dynamicCount, verifyIndices } from './type-rules.ts';

const PARTS = ['offsets', 'sizes', 'strides'] as const;
type Part = (typeof PARTS)[number];

/** One entry in each list for each axis of the whole tensor. */
export type Slice = Readonly<Record<Part, MixedList>>;
/** A slice as its op holds it, with constants apart from values. */
export type SliceFields = Readonly<Record<Part, readonly Value[]> & Record<`static_${Part}`, readonly number[]>>;

export const sliceOperands = { offsets: 'many', sizes: 'many', strides: 'many' } as const;
export const sliceAttributes = {
  static_offsets: attr.staticIndices,
  static_sizes: attr.staticIndices,
  static_strides: attr.staticIndices,
};
export const sliceFormat = PARTS.map((part) => mixedFormat(part));

/** The inverse of `sliceFields`. */
export function sliceOf(fields: SliceFields): Slice {
  const [offsets, sizes, strides] = PARTS.map((part) => joinMixed(fields[`static_${part}`], fields[part]));
  return { offsets, sizes, strides };
}

/** The fields to build a slicing op with. */
export function sliceFields(slice: Slice): SliceFields {
  const [offsets, sizes, strides] = PARTS.map((part) => splitMixed(slice[part]));
  return {
    offsets: offsets.values,
    sizes: sizes.values,
    strides: strides.values,
    static_offsets: offsets.constants,
    static_sizes: sizes.constants,
    static_strides: strides.constants,
  };
}

/** For each axis of the slice's own type, the axis of the whole tensor that it runs along. The others have size 1. */
export function keptAxes({ static_sizes: sizes }: SliceFields, part: TensorType): number[] {
  const kept: number[] = [];
  sizes.forEach((size, axis) => {
    if (size !== 1 || part.shape[kept.length] === 1) kept.push(axis);
  });
  return kept;
}

export function verifySlice(fields: SliceFields, whole: TensorType, part: TensorType): string | undefined {
  for (const name of PARTS) {
    const constants = fields[`static_${name}`];
    if (constants.length !== whole.shape.length) return `needs ${name} for each axis of ${whole.text}`;
    const fault = verifyIndices(name, fields[name], dynamicCount(constants));
    if (fault) return fault;
  }
  const { static_offsets: offsets, static_sizes: sizes, static_strides: strides } = fields;
  const kept = keptAxes(fields, part).map((axis) => sizes[axis]);
  if (part.element !== whole.element || `${kept}` !== `${part.shape}`) return `has sizes that don't make ${part.text}`;
  const outside = whole.shape.findIndex((size, axis) => {
    const isKnown = ![size, offsets[axis], sizes[axis], strides[axis]].includes(DYNAMIC);
    return isKnown && sizes[axis] > 0 && offsets[axis] + (sizes[axis] - 1) * strides[axis] >= size;
  });
  return outside < 0 ? undefined : `runs past the end of axis ${outside} of ${whole.text}`;
}
