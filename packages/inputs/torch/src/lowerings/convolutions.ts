// Convolution and its gradients, and an image's windows as columns.
import { dims, type Dim } from '@weft/ir-core';
import { conform, otherAxes, reduce, slice, workingTypeOf, type Shape, type Tensor } from '@weft/tensor-builder';
import { columnsToImage, convolution, convolutionWeightGradient, imageToColumns } from '@weft/tensor-builder/library';
import { spreadSizes, transposedConvolution, type Sliding } from '@weft/tensor-builder/library';
import { aten, type Definition } from '../lowering.ts';
import { perAxis } from '../sliding-windows.ts';

function slidingOf({ builder }: Tensor, rank: number, stride: number[], padding: Dim[], dilation: number[]): Sliding {
  if (rank < 0) builder.invalid('the weight of a convolution must have axes for its two kinds of channels');
  const low = perAxis(builder, 'padding', padding, rank);
  for (const amount of low) builder.requireAtMost(0, amount, (show) => `the padding ${show(low)} must not be negative`);
  return {
    strides: perAxis(builder, 'stride', stride, rank),
    dilations: perAxis(builder, 'dilation', dilation, rank),
    low,
    high: low,
  };
}

/** Applies `compute` to a batch, which is of `x` alone if that lacks one of `rank` axes. */
function asBatch(x: Tensor, rank: number, compute: (batch: Tensor) => Tensor): Tensor {
  if (x.rank !== rank - 1) return compute(x);
  const result = compute(x.reshape([1, ...x.shape]));
  return result.reshape(result.shape.slice(1));
}

function leading(x: Tensor, sizes: Shape): Tensor {
  return slice(
    x,
    sizes.map(() => 0),
    sizes,
  );
}

export const convolutions: readonly Definition[] = [
  aten(
    'convolution|convolution_overrideable(Tensor, Tensor, Tensor?, int[], SymInt[], int[], bool, SymInt[], int)',
    ([x, weight, bias, stride, padding, dilation, isTransposed, outputPadding, groups], { builder }) => {
      if (weight.type !== x.type) builder.invalid(`the input ${x} and the weight ${weight} must have one element type`);
      const options = { ...slidingOf(x, weight.rank - 2, stride, padding, dilation), groups };
      if (!isTransposed) return convolution(x, weight, bias, options);
      const extra = perAxis(builder, 'output padding', outputPadding, weight.rank - 2);
      return transposedConvolution(x, weight, bias, {
        ...options,
        high: options.high.map((amount, at) => dims.sub(amount, extra[at])),
      });
    },
  ),

  aten(
    'convolution_backward(Tensor, Tensor, Tensor, _, int[], SymInt[], int[], bool, _, int, bool[])',
    ([gradient, x, weight, , stride, padding, dilation, isTransposed, , groups, wanted]) => {
      const options = { ...slidingOf(x, weight.rank - 2, stride, padding, dilation), groups };
      const sizes = weight.shape.slice(2);
      const ofInput = (): Tensor => {
        if (isTransposed) return leading(convolution(gradient, weight, undefined, options), x.shape);
        const high = spreadSizes(gradient, sizes, options).map((size, at) =>
          dims.sub(size, dims.add(options.low[at], x.shape[at + 2])),
        );
        return conform(transposedConvolution(gradient, weight, undefined, { ...options, high }), x.shape);
      };
      const ofWeight = (): Tensor => {
        const [image, kernel] = isTransposed ? [gradient, x] : [x, gradient];
        return conform(convolutionWeightGradient(image, kernel, sizes, options), weight.shape);
      };
      const ofBias = (): Tensor => {
        const wide = gradient.convert(workingTypeOf(x.type));
        return reduce([wide], [0], otherAxes(x.rank, [1]), ([a], [b]) => [a.add(b)])[0].convert(x.type);
      };
      return [ofInput, ofWeight, ofBias].map((compute, at) => (wanted[at] ? compute() : undefined));
    },
  ),

  aten('im2col(Tensor, SymInt[], int[], SymInt[], int[])', ([x, kernel, dilation, padding, stride], { builder }) =>
    asBatch(x, 4, (batch) =>
      imageToColumns(batch, perAxis(builder, 'kernel size', kernel, 2), slidingOf(x, 2, stride, padding, dilation)),
    ),
  ),
  aten(
    'col2im(Tensor, SymInt[], SymInt[], int[], SymInt[], int[])',
    ([x, size, kernel, dilation, padding, stride], { builder }) => {
      const [image, sizes] = [perAxis(builder, 'output size', size, 2), perAxis(builder, 'kernel size', kernel, 2)];
      return asBatch(x, 3, (batch) => columnsToImage(batch, image, sizes, slidingOf(x, 2, stride, padding, dilation)));
    },
  ),
];
