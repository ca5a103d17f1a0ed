// Expands `iree_linalg_ext.im2col`, which lays out the windows of an image as the rows of a matrix.
import { coordinateSizes, highLevelOps } from '@weft/dialect-linalg';
import { joinMixed, mixedDims } from '@weft/dialect-standard';
import { dims, type Dim, type Value } from '@weft/ir-core';
import { generate, otherAxes, pad, type Scalar, type Tensor } from '@weft/tensor-builder';
import { expand } from './expansion.ts';

/** The coordinates of a row-major position. */
function delinearized(position: Scalar, sizes: readonly Dim[]): Scalar[] {
  return sizes.map((size, axis) => {
    const quotient = position.div(dims.product(sizes.slice(axis + 1)));
    return axis > 0 ? quotient.rem(size) : quotient;
  });
}

export const imageToColumns = expand(highLevelOps.im2col, (fields, { builder, shapes, tensorOf }) => {
  const { batch_pos: batch, m_pos: spatial, input_k_perm, output_perm, strides, dilations, pad_value } = fields;
  const listOf = (constants: readonly number[], values: readonly Value[]): Dim[] =>
    mixedDims(joinMixed(constants, values), shapes);
  const paddingOf = (side: 'input' | 'output') => {
    const [low, high] = (['low', 'high'] as const).map((end) => {
      const amounts = listOf(fields[`static_${side}_pad_${end}`], fields[`${side}_pad_${end}`]);
      return fields[side].tensorType.shape.map((_, axis) => amounts[axis] ?? 0);
    });
    return { low, high };
  };
  const padded = (x: Tensor, side: 'input' | 'output'): Tensor =>
    pad_value ? pad(x, tensorOf(pad_value), paddingOf(side)) : x;

  const [image, { low, high }] = [padded(tensorOf(fields.input), 'input'), paddingOf('output')];
  const shape = shapes.shapeOf(fields.output).map((size, axis) => dims.sub(size, dims.add(low[axis], high[axis])));
  const [offsets, others] = [listOf(fields.static_offsets, fields.offsets), otherAxes(image.rank, batch)];
  const columns = generate(builder, shape, (position) => {
    const coordinates = coordinateSizes(fields).flatMap((sizes, at) => {
      const axis = output_perm.indexOf(at);
      return delinearized(position[axis].add(dims.add(offsets[at], low[axis])), mixedDims(sizes, shapes));
    });
    const [window, within] = [coordinates.slice(batch.length), coordinates.slice(batch.length + spatial.length)];
    return image.at(
      image.shape.map((_, axis) => {
        if (batch.includes(axis)) return coordinates[batch.indexOf(axis)];
        // As in IREE, the coordinates within a window go to the axes in the order that their list has.
        const [at, peers] = [spatial.indexOf(axis), spatial.includes(axis) ? spatial : fields.k_pos];
        const owner = peers.toSorted((a, b) => a - b)[peers.indexOf(axis)];
        const place = within[input_k_perm.indexOf(others.indexOf(owner))];
        return at < 0 ? place : window[at].mul(strides[at]).add(place.mul(dilations[at]));
      }),
    );
  });
  return padded(columns, 'output');
});
