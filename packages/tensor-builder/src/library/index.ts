// The operations of machine learning that several frontends share, written in the builder's primitives.
export { convolution, convolutionWeightGradient, spreadSizes, transposedConvolution } from './convolution.ts';
export type { ImageConvolution } from './convolution.ts';
export { averagePool, averagePoolGradient, maxPool, maxPoolIndices, sumPool, unpool, type Pool } from './pooling.ts';
export { windowSpan, type Sliding } from './sliding.ts';
export { codeAt, matmulPacked, type PackedMatrix } from './packed-weights.ts';
export { alongAxis, centred, centredProduct, convertSaturating, decode, dequantise } from './quantisation.ts';
export { fitQuantisation, isSingle, quantise, type Quantisation } from './quantisation.ts';
export { attention, type Attention, type AttentionOptions } from './attention.ts';
export { adaptiveAveragePool, adaptiveAveragePoolGradient, adaptiveMaxPool } from './adaptive-pooling.ts';
export { fractionalMaxPool, globalSum } from './adaptive-pooling.ts';
export { floorDivide, floorRemainder, logAddExp, power, roundedOnce, shiftRight } from './arithmetic.ts';
export { asPairs, fromPairs } from './complex-pairs.ts';
export { matmul } from './products.ts';
export { eye, progression, stepCount } from './ranges.ts';
export { reduceExtreme, reduceLogSumExp, reduceMax, reduceMean, reduceMin, reduceNorm } from './reductions.ts';
export { reduceProduct, reduceSum, reduceVariance, widened, type Reduction } from './reductions.ts';
export { checkedAxis, reduceAtRunTime, sizesAround } from './run-time-axes.ts';
