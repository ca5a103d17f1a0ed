// The operators of object detectors: pooling regions, and choosing among boxes.
import { f32, i64 } from '@weft/ir-core';
import type { Scalar, Tensor } from '@weft/tensor-builder';
import { alignRegions, maxPoolRegions, splitRegions, suppressNonMaxima } from '@weft/tensor-builder/library';
import { floatOr, integers, oneOf } from '../attributes.ts';
import { onnx, type Lowering } from '../lowering.ts';

function roiAlign(since: number, transformation: 'half_pixel' | 'output_half_pixel'): Lowering {
  const attributes = {
    ...{ mode: oneOf('avg', 'max'), output_height: 1, output_width: 1, sampling_ratio: 0, spatial_scale: floatOr(1) },
    coordinate_transformation_mode: oneOf(
      transformation,
      transformation === 'half_pixel' ? 'output_half_pixel' : 'half_pixel',
    ),
  };
  return onnx('RoiAlign(X, rois, batch_indices)', { since, attributes }, ([x, boxes, images], op) =>
    alignRegions(x, {
      ...{ boxes, images, scale: op.spatial_scale, sizes: [op.output_height, op.output_width] },
      ...{ samples: op.sampling_ratio, isAligned: op.coordinate_transformation_mode === 'half_pixel', mode: op.mode },
    }),
  );
}

function fromCentre([x, y, width, height]: Scalar[]): Scalar[] {
  return [-0.5, 0.5].flatMap((side) => [x.add(width.mul(side)), y.add(height.mul(side))]);
}

/** Any two opposite corners may be given. */
function fromCorners([a, b, c, d]: Scalar[]): Scalar[] {
  return [a.min(c), b.min(d), a.max(c), b.max(d)];
}

export const detection: readonly Lowering[] = [
  roiAlign(10, 'output_half_pixel'),
  roiAlign(16, 'half_pixel'),
  onnx(
    'MaxRoiPool(X, rois)',
    { attributes: { pooled_shape: integers, spatial_scale: floatOr(1) } },
    ([x, rows], op) => maxPoolRegions(x, { ...splitRegions(rows), scale: op.spatial_scale, sizes: op.pooled_shape })[0],
  ),
  onnx(
    'NonMaxSuppression(boxes, scores, max_output_boxes_per_class?, iou_threshold?, score_threshold?)',
    { since: 10, attributes: { center_point_box: false } },
    ([boxes, scores, ...limits], op, { builder }) => {
      const [count, overlap, score] = limits.map((limit): Tensor | undefined =>
        limit?.shape.includes(0) ? undefined : limit?.reshape([]),
      );
      if (!count) return builder.full([0, 3], 0, i64);
      const corners = op.center_point_box ? fromCentre : fromCorners;
      return suppressNonMaxima(boxes, scores, { corners, overlap: overlap ?? builder.full([], 0, f32), score, count });
    },
  ),
];
