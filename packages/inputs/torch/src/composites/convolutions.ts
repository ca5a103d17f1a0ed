// The many spellings of a convolution, and its gradients as convolutions.
import { dims, type Dim } from '@weft/ir-core';
import { otherAxes, range, type Shape } from '@weft/tensor-builder';
import type { Aten, AtenTensor } from '../aten-tensor.ts';
import { composite, type Definition } from '../lowering.ts';
import { perAxis } from '../sliding-windows.ts';

interface Geometry {
  readonly stride: readonly number[];
  readonly padding: Shape;
  readonly dilation: readonly number[];
  /** Given for a transposed convolution. */
  readonly outputPadding?: Shape;
  readonly groups: number;
}

/** `x` may lack its batch. */
function convolve(x: AtenTensor, weight: AtenTensor, bias: AtenTensor | undefined, geometry: Geometry): AtenTensor {
  if (x.rank === weight.rank - 1) return convolve(x.op('unsqueeze', 0), weight, bias, geometry).op('squeeze.dim', 0);
  const { stride, padding, dilation, outputPadding, groups } = geometry;
  const extra = outputPadding ?? padding.map(() => 0);
  return x.op('convolution', weight, bias, stride, padding, dilation, outputPadding !== undefined, extra, groups);
}

function convolveByMode(
  torch: Aten,
  x: AtenTensor,
  weight: AtenTensor,
  bias: AtenTensor | undefined,
  mode: string,
  geometry: Omit<Geometry, 'padding'>,
): AtenTensor {
  if (mode === 'valid') return convolve(x, weight, bias, { ...geometry, padding: [0] });
  if (mode !== 'same' || geometry.stride.some((step) => step !== 1))
    torch.invalid(`the padding must be 'valid', or 'same' with a stride of 1, but is '${mode}'`);
  const dilation = perAxis(torch, 'dilation', geometry.dilation, weight.rank - 2);
  const totals = weight.shape.slice(2).map((size, at) => dims.mul(dims.sub(size, 1), dilation[at]));
  const odd = totals.toReversed().flatMap((total) => [0, dims.mod(total, 2)]);
  const padded = odd.every((amount) => amount === 0) ? x : x.op('constant_pad_nd', odd, 0);
  return convolve(padded, weight, bias, { ...geometry, padding: totals.map((total) => dims.floorDiv(total, 2)) });
}

/** The start of each axis of `x`. */
function leading(torch: Aten, x: AtenTensor, sizes: Shape): AtenTensor {
  return sizes.reduce(
    (part: AtenTensor, size, axis) =>
      torch.areEqual(size, x.shape[axis]) ? part : part.op('slice.Tensor', axis, 0, size, 1),
    x,
  );
}

/** With batches as channels, the gradient of a result is the kernel that gives that of the weight. */
function weightGradient(x: AtenTensor, gradient: AtenTensor, geometry: Geometry): AtenTensor {
  const { stride, dilation, groups } = geometry;
  const [batch, channels, ...image] = x.shape;
  const share = dims.floorDiv(channels, groups);
  const swapped = x
    .view([batch, groups, share, ...image])
    .op('transpose.int', 0, 2)
    .op('reshape', [share, dims.mul(groups, batch), ...image]);
  const kernel = gradient.op('transpose.int', 0, 1);
  return convolve(swapped, kernel, undefined, { ...geometry, stride: dilation, dilation: stride }).op(
    'transpose.int',
    0,
    1,
  );
}

export const convolutions: readonly Definition[] = [
  composite(
    'conv1d|conv2d|conv3d(Tensor, Tensor, Tensor?, int[]=[1], SymInt[]=[0], int[]=[1], int=1)',
    ([x, weight, bias, stride, padding, dilation, groups]) =>
      convolve(x, weight, bias, { stride, padding, dilation, groups }),
  ),
  composite(
    'conv1d.padding|conv2d.padding|conv3d.padding|_convolution_mode(Tensor, Tensor, Tensor?, int[]=[1], str="valid", int[]=[1], int=1)',
    ([x, weight, bias, stride, mode, dilation, groups], torch) =>
      convolveByMode(torch, x, weight, bias, mode, { stride, dilation, groups }),
  ),
  composite(
    'conv_transpose1d|conv_transpose2d.input|conv_transpose3d.input(Tensor, Tensor, Tensor?, int[]=[1], SymInt[]=[0], SymInt[]=[0], int=1, int[]=[1])',
    ([x, weight, bias, stride, padding, outputPadding, groups, dilation]) =>
      convolve(x, weight, bias, { stride, padding, dilation, outputPadding, groups }),
  ),
  composite(
    '_convolution|_convolution.deprecated(Tensor, Tensor, Tensor?, int[], SymInt[], int[], bool, SymInt[], int, _, _, _, _)',
    ([x, weight, bias, stride, padding, dilation, isTransposed, extra, groups]) =>
      convolve(x, weight, bias, { stride, padding, dilation, outputPadding: isTransposed ? extra : undefined, groups }),
  ),
  composite('conv_tbc(Tensor, Tensor, Tensor, SymInt=0)', ([x, weight, bias, padding]) => {
    const geometry = { stride: [1], padding: [padding], dilation: [1], groups: 1 };
    return convolve(x.op('permute', [1, 2, 0]), weight.op('permute', [2, 1, 0]), bias, geometry).op(
      'permute',
      [2, 0, 1],
    );
  }),

  composite(
    'convolution_backward(Tensor, Tensor, Tensor, _, int[], SymInt[], int[], bool, _, int, bool[])',
    ([gradient, x, weight, , strides, paddings, dilations, isTransposed, , groups, wanted], torch) => {
      const rank = weight.rank - 2;
      const [stride, dilation] = [perAxis(torch, 'stride', strides, rank), perAxis(torch, 'dilation', dilations, rank)];
      const geometry = { stride, dilation, padding: perAxis(torch, 'padding', paddings, rank), groups };
      const unread = (at: number): Dim => {
        const steps = [dims.sub(gradient.shape[at + 2], 1), dims.sub(weight.shape[at + 2], 1), geometry.padding[at]];
        return dims.weightedSum(steps, [-stride[at], -dilation[at], 2], dims.sub(x.shape[at + 2], 1));
      };
      const outputPadding = isTransposed ? undefined : range(rank).map(unread);
      const [image, kernel] = isTransposed ? [gradient, x] : [x, gradient];
      return [
        wanted[0]
          ? leading(torch, convolve(gradient, weight, undefined, { ...geometry, outputPadding }), x.shape)
          : undefined,
        wanted[1] ? leading(torch, weightGradient(image, kernel, geometry), weight.shape) : undefined,
        wanted[2] ? gradient.sum(otherAxes(x.rank, [1])) : undefined,
      ];
    },
  ),
];
