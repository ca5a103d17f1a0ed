// Sampling an image at computed points, and summing patches into one.
import { conform, readIntegers } from '@weft/tensor-builder';
import { affineGrid, columnsToImage, deformableConvolution, gridSample } from '@weft/tensor-builder/library';
import { integers, oneOf, optional } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';
import { explicitSliding, kernelSizes, slidingOf, stepAttributes } from '../sliding-windows.ts';

/** Opset 20 renamed the modes, and files are found with either name on either side of it. */
const modes = { linear: 'linear', bilinear: 'linear', nearest: 'nearest', cubic: 'cubic', bicubic: 'cubic' } as const;
const gridAttributes = {
  mode: oneOf('linear', 'bilinear', 'nearest', 'cubic', 'bicubic'),
  padding_mode: oneOf('zeros', 'border', 'reflection'),
  align_corners: false,
};

export const sampling: readonly Lowering[] = [
  ...[{ since: 16 }, { domain: 'com.microsoft' }].map((version) =>
    onnx('GridSample(X, grid)', { ...version, attributes: gridAttributes }, ([x, grid], op) =>
      gridSample(x, grid, { mode: modes[op.mode], padding: op.padding_mode, alignCorners: op.align_corners }),
    ),
  ),
  onnx('AffineGrid(theta, size)', { since: 20, attributes: { align_corners: false } }, ([theta, size], op) =>
    affineGrid(theta, readIntegers(size), op.align_corners),
  ),
  onnx(
    'DeformConv(X, W, offset, B?, mask?)',
    { since: 19, attributes: { ...stepAttributes, kernel_shape: optional(integers), group: 1, offset_group: 1 } },
    ([x, w, offsets, bias, mask], op) => {
      const geometry = { ...slidingOf(x, kernelSizes(w, op.kernel_shape), op), groups: op.group };
      return deformableConvolution(x, w, bias, { offsets, mask, groups: op.offset_group }, geometry);
    },
  ),
  onnx(
    'Col2Im(input, image_shape, block_shape)',
    { since: 18, attributes: stepAttributes },
    ([columns, imageShape, blockShape], op) => {
      const image = readIntegers(imageShape);
      return columnsToImage(
        columns,
        image,
        readIntegers(conform(blockShape, [image.length])),
        explicitSliding(columns, image.length, op),
      );
    },
  ),
];
