// Reads one element of a tensor in the cheapest way: from known contents, through an indexing map, or by `tensor.extract`.
import { tensor as tensorDialect } from '@weft/dialect-standard';
import { dims, index, type Dim } from '@weft/ir-core';
import { isIntegral } from './element-types.ts';
import { Scalar } from './scalar/scalar.ts';
import { checkPerAxis, ordinalOf, positionsOf } from './shapes.ts';
import type { TensorBuilder } from './tensor-builder.ts';
import type { Tensor } from './tensor.ts';

export function elementAt(tensor: Tensor, indices: readonly (Scalar | Dim)[]): Scalar {
  const { builder, contents, shape } = tensor;
  if (indices.length !== shape.length) checkPerAxis(builder, shape, { indices });
  // There is nothing to read, so whatever uses this value must discard it.
  if (shape.includes(0)) return builder.scalar(0, tensor.type);
  if (contents.kind === 'complex') return Scalar.complex(contents.real.at(indices), contents.imag.at(indices));
  if (contents.kind === 'broadcast') return contents.source.at(contents.axes.map((axis) => indices[axis] ?? 0));

  const position = indices.map((at) => asIndex(builder, at));
  if (contents.kind === 'listed') {
    const clamped = position.map(({ dim }, axis) => dim && dims.max(dims.min(dim, dims.sub(shape[axis], 1)), 0));
    if (contents.elements.length === 1) return contents.elements[0];
    if (clamped.every((at) => typeof at === 'number')) return contents.elements[ordinalOf(clamped, shape) as number];
    if (contents.elements.some(({ constant }) => constant === undefined)) {
      return chooseElement(contents.elements, shape as readonly number[], position);
    }
  }
  return readStored(tensor, position);
}

export function asIndex(builder: TensorBuilder, at: Scalar | Dim): Scalar {
  if (!(at instanceof Scalar)) return builder.scalar(at, index);
  return isIntegral(at.type) ? at.convert(index) : builder.invalid(`an index must be an integer, not ${at.type.text}`);
}

/** The element of a small tensor that is not in memory: the last, in row-major order, that `position` has reached. */
export function chooseElement(
  elements: readonly Scalar[],
  shape: readonly number[],
  position: readonly Scalar[],
): Scalar {
  return positionsOf(shape).reduce((chosen, own, ordinal) => {
    const tests = own.flatMap((at, axis) => (at > 0 ? position[axis].ge(at) : []));
    return tests.length > 0 ? tests.reduce((a, b) => a.and(b)).select(elements[ordinal], chosen) : chosen;
  }, elements[0]);
}

function readStored(tensor: Tensor, position: readonly Scalar[]): Scalar {
  const { builder, shape } = tensor;
  const { nest, isKernel } = builder.scope;
  if (!isKernel) throw new Error('only a kernel can read an element of a tensor; the host must read it back');
  const affine = position.map(({ dim }, axis) => (dim === undefined ? undefined : nest?.affineForm(dim, shape[axis])));
  if (nest && affine.every((form) => form !== undefined)) return nest.read(tensor, affine);
  const fields = { source: tensor.value, indices: position.map(({ value }) => value) };
  return Scalar.computed(builder, tensorDialect.extract.build(builder.ir, fields).result, tensor.type);
}
