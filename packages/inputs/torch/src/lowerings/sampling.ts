// Sampling an image at computed points, and torchvision's ops for detectors.
import { dims, f64, i32 } from '@weft/ir-core';
import { conform, generate, sliceAxis } from '@weft/tensor-builder';
import {
  affineGrid,
  alignRegions,
  deformableConvolution,
  gridSample,
  maxPoolRegions,
} from '@weft/tensor-builder/library';
import { splitRegions, suppressNonMaxima } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';

const MODES = ['linear', 'nearest', 'cubic'] as const;
const PADDINGS = ['zeros', 'border', 'reflection'] as const;

export const sampling: readonly Definition[] = [
  aten(
    'grid_sampler|grid_sampler_2d|grid_sampler_3d|_grid_sampler_2d_cpu_fallback(Tensor, Tensor, int, int, bool)',
    ([x, grid, mode, padding, alignCorners], { builder }) => {
      if (!(mode in MODES && padding in PADDINGS))
        builder.invalid(`the interpolation mode ${mode} and the padding mode ${padding} must each be 0, 1 or 2`);
      return gridSample(x, grid, { mode: MODES[mode], padding: PADDINGS[padding], alignCorners });
    },
  ),
  aten('affine_grid_generator(Tensor, SymInt[], bool)', (args) => affineGrid(...args)),

  aten(
    'torchvision.deform_conv2d(Tensor, Tensor, Tensor, Tensor, Tensor, int, int, SymInt, SymInt, int, int, int, int, bool)',
    ([
      x,
      weight,
      offsets,
      mask,
      bias,
      strideH,
      strideW,
      padH,
      padW,
      dilationH,
      dilationW,
      groups,
      offsetGroups,
      usesMask,
    ]) => {
      const geometry = {
        strides: [strideH, strideW],
        dilations: [dilationH, dilationW],
        low: [padH, padW],
        high: [padH, padW],
        groups,
      };
      return deformableConvolution(
        x,
        weight,
        bias,
        { offsets, mask: usesMask ? mask : undefined, groups: offsetGroups },
        geometry,
      );
    },
  ),
  aten(
    'torchvision.roi_align(Tensor, Tensor, float, SymInt, SymInt, int, bool)',
    ([x, rows, scale, height, width, samples, isAligned]) =>
      alignRegions(x, { ...splitRegions(rows), scale, sizes: [height, width], samples, isAligned, mode: 'avg' }),
  ),
  aten(
    'torchvision.ps_roi_align(Tensor, Tensor, float, SymInt, SymInt, int)',
    ([x, rows, scale, height, width, samples], { builder }) => {
      const regions = { ...splitRegions(rows), scale, sizes: [height, width] };
      const pooled = alignRegions(x, { ...regions, samples, isAligned: true, mode: 'avg', isPositionSensitive: true });
      const channels = generate(builder, pooled.shape, ([, channel, row, column]) =>
        channel.mul(height).add(row).mul(width).add(column).convert(i32),
      );
      return [pooled, channels];
    },
  ),
  aten('torchvision.roi_pool(Tensor, Tensor, float, SymInt, SymInt)', ([x, rows, scale, ...sizes]) =>
    maxPoolRegions(x, { ...splitRegions(rows), scale, sizes }),
  ),
  aten('torchvision.nms(Tensor, Tensor, float)', ([boxes, scores, overlap], { builder }) => {
    const count = dims.product(scores.shape);
    const rows = suppressNonMaxima(conform(boxes, [count, 4]).reshape([1, count, 4]), scores.reshape([1, 1, count]), {
      corners: (box) => box,
      overlap: builder.full([], overlap, f64),
    });
    return sliceAxis(rows, 1, 2, 1).reshape([rows.shape[0]]);
  }),
];
