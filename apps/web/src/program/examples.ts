// The programs that the app comes with.
import attention from './examples/attention.mlir?raw';
import convolution from './examples/convolution.mlir?raw';
import dynamicShapes from './examples/dynamic-shapes.mlir?raw';
import linalg from './examples/linalg.mlir?raw';
import loop from './examples/loop.mlir?raw';
import mlp from './examples/mlp.mlir?raw';
import softmax from './examples/softmax.mlir?raw';
import torch from './examples/torch.mlir?raw';

export interface Example {
  readonly name: string;
  readonly title: string;
  /** One with weights is fetched when it is chosen. */
  readonly text: string | (() => Promise<string>);
}

export const DIGITS = 'digits.mlir';

export const EXAMPLES: readonly Example[] = [
  { name: 'mlp.mlir', title: 'Gated MLP (StableHLO)', text: mlp },
  { name: 'softmax.mlir', title: 'Softmax (StableHLO)', text: softmax },
  { name: 'attention.mlir', title: 'Attention (StableHLO)', text: attention },
  { name: 'convolution.mlir', title: 'Convolution and pooling (StableHLO)', text: convolution },
  { name: 'loop.mlir', title: 'A loop, and two functions (StableHLO)', text: loop },
  { name: 'torch.mlir', title: 'Layer norm and GELU (PyTorch)', text: torch },
  { name: 'dynamic-shapes.mlir', title: 'Dynamic shapes (PyTorch)', text: dynamicShapes },
  { name: 'linalg.mlir', title: 'Matmul and bias (linalg)', text: linalg },
  {
    name: DIGITS,
    title: 'Digit classifier (exported from JAX)',
    text: async () => (await import('@weft/example-digits/digits.mlir?raw')).default,
  },
];
