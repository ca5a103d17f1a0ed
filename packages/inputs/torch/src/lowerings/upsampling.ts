// The ops behind `interpolate`, and their gradients.
import { dims, f64, type Dim } from '@weft/ir-core';
import {
  conform,
  type ElementType,
  type Scalar,
  type Shape,
  type Tensor,
  type TensorBuilder,
} from '@weft/tensor-builder';
import {
  cubicKernel,
  interpolationType,
  lanczosKernel,
  linearKernel,
  resize,
  resizeGradient,
} from '@weft/tensor-builder/library';
import { scaledSize, type Resize, type ResizedAxis } from '@weft/tensor-builder/library';
import { aten, type Context, type Definition } from '../lowering.ts';
import { spatialRankOf } from '../sliding-windows.ts';

type Mode = 'nearest' | 'nearestExact' | 'linear' | 'cubic' | 'antialiased';

interface Family {
  readonly names: readonly string[];
  readonly mode: Mode;
  readonly method: Resize['method'];
}

const floor = (at: Scalar): Scalar => at.floor();
const families: readonly Family[] = [
  { names: ['upsample_nearest1d', 'upsample_nearest2d', 'upsample_nearest3d'], mode: 'nearest', method: floor },
  {
    names: ['_upsample_nearest_exact1d', '_upsample_nearest_exact2d', '_upsample_nearest_exact3d'],
    mode: 'nearestExact',
    method: floor,
  },
  { names: ['upsample_linear1d', 'upsample_bilinear2d', 'upsample_trilinear3d'], mode: 'linear', method: linearKernel },
  { names: ['upsample_bicubic2d'], mode: 'cubic', method: cubicKernel(-0.75) },
  { names: ['_upsample_bilinear2d_aa'], mode: 'antialiased', method: linearKernel },
  { names: ['_upsample_bicubic2d_aa'], mode: 'antialiased', method: cubicKernel(-0.5) },
  { names: ['_upsample_lanczos2d_aa'], mode: 'antialiased', method: lanczosKernel },
];

interface Request {
  readonly from: Shape;
  readonly sizes: Shape;
  readonly alignCorners: boolean;
  /** Where one is given, it places the samples, rather than the ratio of the sizes. */
  readonly scales: readonly (number | undefined)[];
}

/** How far apart the results lie in the input. */
function stepOf(
  builder: TensorBuilder,
  { from, sizes, alignCorners, scales }: Request,
  at: number,
  type: ElementType,
): Tensor {
  const [size, scale] = [sizes[at], scales[at] ?? 0];
  const ratio = (a: Dim, b: Dim): Tensor => builder.full([], a, type).map((value) => value.div(b));
  if (alignCorners)
    return ratio(dims.mul(dims.sub(from[at + 2], 1), dims.less(1, size)), dims.max(dims.sub(size, 1), 1));
  return scale > 0 ? builder.full([], 1 / scale, type) : ratio(from[at + 2], size);
}

/** The greatest sum of a result's height and width for which PyTorch's CPU kernel takes its shortcuts. */
const SMALL_PLANE = 128;

/** In a small plane, an axis that keeps or doubles its size does so evenly, though its scale be a little greater. */
function nearestInPlane(place: Scalar, scaled: Scalar, from: Dim, size: Dim, sizes: Shape): Scalar {
  const even = place.like(size).eq(dims.mul(from, 2)).select(place.div(2), scaled);
  return place.like(dims.sum(sizes)).le(SMALL_PLANE).select(place.like(size).eq(from).select(place, even), scaled);
}

function axesOf({ builder, name }: Context, mode: Mode, request: Request, type: ElementType): ResizedAxis[] {
  const { from, sizes, alignCorners, scales } = request;
  const rank = spatialRankOf(name);
  if (from.length !== rank + 2 || sizes.length !== rank)
    builder.invalid(
      `${name} needs an input of rank ${rank + 2} and ${rank} sizes, but has rank ${from.length} and ${sizes.length}`,
    );
  return sizes.flatMap((size, at): ResizedAxis[] => {
    builder.requireAtMost(1, size, (show) => `the output size ${show(sizes)} must be positive`);
    // These modes copy an axis that keeps its size, whatever its scale.
    const copies = mode === 'linear' || mode === 'antialiased';
    if (builder.areEqual(size, from[at + 2]) && (copies || (scales[at] ?? 1) === 1)) return [];
    const step = stepOf(builder, request, at, interpolationType(type));
    const source = (place: Scalar): Scalar => {
      if (mode === 'nearest') {
        const scaled = place.mul(step.at([]));
        return rank === 2 && scales[at] ? nearestInPlane(place, scaled, from[at + 2], size, sizes) : scaled;
      }
      if (alignCorners && mode !== 'antialiased') return place.mul(step.at([]));
      const centre = place.add(0.5).mul(step.at([]));
      if (mode === 'nearestExact') return centre;
      return mode === 'linear'
        ? place
            .like(size)
            .eq(from[at + 2])
            .select(place, centre.sub(0.5))
        : centre.sub(0.5);
    };
    return [{ axis: at + 2, size, source, step: mode === 'antialiased' ? step : undefined }];
  });
}

function definitionsOf({ names, mode, method }: Family): Definition[] {
  const options = { method, excludeOutside: mode === 'antialiased' };
  const named = (suffix: string): string => names.map((name) => name + suffix).join('|');
  const forward = (
    context: Context,
    x: Tensor,
    sizes: Shape,
    alignCorners: boolean,
    scales: Request['scales'],
  ): Tensor => resize(x, axesOf(context, mode, { from: x.shape, sizes, alignCorners, scales }, x.type), options);
  const either = (
    context: Context,
    x: Tensor,
    sizes: Shape | undefined,
    alignCorners: boolean,
    scales: number[] | undefined,
  ): Tensor => {
    const { builder, name } = context;
    if (sizes && !scales) return forward(context, x, sizes, alignCorners, []);
    if (sizes || scales?.length !== x.rank - 2)
      return builder.invalid(`${name} needs either a size or a scale for each spatial axis`);
    const scaled = scales.map((scale, at) => scaledSize(x.shape[at + 2], builder.full([], scale, f64)));
    return forward(context, x, scaled, alignCorners, scales);
  };
  const backward = (context: Context, gradient: Tensor, request: Request): Tensor => {
    const axes = axesOf(context, mode, request, gradient.type);
    return resizeGradient(
      conform(gradient, [...request.from.slice(0, 2), ...request.sizes]),
      request.from,
      axes,
      options,
    );
  };
  if (typeof method === 'function') {
    return [
      aten(`${named('')}(Tensor, SymInt[], float?, float?, float?)`, ([x, sizes, ...scales], context) =>
        forward(context, x, sizes, false, scales),
      ),
      aten(`${named('.vec')}(Tensor, SymInt[]?, float[]?)`, ([x, sizes, scales], context) =>
        either(context, x, sizes, false, scales),
      ),
      aten(
        `${named('_backward')}(Tensor, SymInt[], SymInt[], float?, float?, float?)`,
        ([gradient, sizes, from, ...scales], context) =>
          backward(context, gradient, { from, sizes, alignCorners: false, scales }),
      ),
    ];
  }
  return [
    aten(
      `${named('')}(Tensor, SymInt[], bool, float?, float?, float?)`,
      ([x, sizes, alignCorners, ...scales], context) => forward(context, x, sizes, alignCorners, scales),
    ),
    aten(`${named('.vec')}(Tensor, SymInt[]?, bool, float[]?)`, (args, context) => either(context, ...args)),
    aten(
      `${named('_backward')}(Tensor, SymInt[], SymInt[], bool, float?, float?, float?)`,
      ([gradient, sizes, from, alignCorners, ...scales], context) =>
        backward(context, gradient, { from, sizes, alignCorners, scales }),
    ),
  ];
}

/** `interpolate` itself, to which torch-mlir's own decompositions turn some of the ops above. */
const interpolate = aten(
  '__interpolate.size_list_scale_list(Tensor, SymInt[]?, float[]?, str, bool=false, bool=false, bool=false)',
  ([x, sizes, scales, mode, alignCorners, recomputes, antialias], context) => {
    const { builder } = context;
    const kernel = `upsample_${mode.replace('-', '_')}${x.rank - 2}d${antialias ? '_aa' : ''}`;
    const name =
      families.flatMap(({ names }) => names).find((each) => each.replace(/^_/, '') === kernel) ??
      builder.unsupported(
        `interpolating ${x} in the mode '${mode}'${antialias ? ', antialiased,' : ''} is not supported`,
      );
    const scaled = (scale: number, at: number): Dim => scaledSize(x.shape[at + 2], builder.full([], scale, f64));
    const [target, factors] =
      recomputes && scales?.length === x.rank - 2 ? [scales.map(scaled), undefined] : [sizes, scales];
    return context.call(`${name}.vec`, x, target, ...(mode.startsWith('nearest') ? [] : [alignCorners]), factors);
  },
);

export const upsampling: readonly Definition[] = [...families.flatMap(definitionsOf), interpolate];
