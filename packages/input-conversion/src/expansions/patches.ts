// Expands `iree_linalg_ext.im2col`, which lays out the windows of an image as the rows of a matrix.
import { highLevelOps } from '@weft/dialect-linalg';
import { generate, otherAxes, type Scalar } from '@weft/tensor-builder';
import { expand } from './expansion.ts';

/** The coordinates of a row-major position. */
function delinearized(position: Scalar, sizes: readonly number[]): Scalar[] {
  return sizes.map((size, axis) => {
    const quotient = position.div(sizes.slice(axis + 1).reduce((a, b) => a * b, 1));
    return axis > 0 ? quotient.rem(size) : quotient;
  });
}

/** In canonical order, the output's coordinates are those of the batch, of the window, and of the place within it. */
export const imageToColumns = expand(highLevelOps.im2col, (fields, { op, builder, shapes, tensorOf }) => {
  const {
    batch_pos: batch,
    m_pos: spatial,
    input_k_perm,
    output_perm,
    output_sizes,
    offsets,
    strides,
    dilations,
  } = fields;
  const [image, shape] = [tensorOf(fields.inputs[0]), shapes.shapeOf(op.operands[1])];
  const others = otherAxes(image.rank, batch);
  const isConsistent =
    [offsets, output_sizes, output_perm].every(({ length }) => length === shape.length) &&
    [strides, dilations].every(({ length }) => length === spatial.length) &&
    otherAxes(shape.length, output_perm).length + otherAxes(others.length, input_k_perm).length === 0 &&
    output_sizes.flat().length === image.rank + spatial.length;
  if (!isConsistent) builder.invalid(`the lists of '${op.name}' don't fit the ranks of its operands`);
  return generate(builder, shape, (position) => {
    const coordinates = output_sizes.flatMap((sizes, at) =>
      delinearized(position[output_perm.indexOf(at)].add(offsets[at]), sizes),
    );
    const [window, within] = [coordinates.slice(batch.length), coordinates.slice(batch.length + spatial.length)];
    return image.at(
      image.shape.map((_, axis) => {
        if (batch.includes(axis)) return coordinates[batch.indexOf(axis)];
        const [place, at] = [within[input_k_perm.indexOf(others.indexOf(axis))], spatial.indexOf(axis)];
        return at < 0 ? place : window[at].mul(strides[at]).add(place.mul(dilations[at]));
      }),
    );
  });
});
