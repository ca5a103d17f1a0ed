// The operations that are timed beside onnxruntime-web. Each is written as StableHLO and as ONNX from the same weights.
import { LAYER_NORM_EPSILON, exactGelu, layerNorm, softmax, tanhGelu } from './jax-layers.ts';
import { type OnnxNode, type Weight, writeOnnx } from './onnx-writer.ts';
import { Random } from './random.ts';
import { type Shape, StablehloWriter, type Value } from './stablehlo-writer.ts';

export interface Workload {
  readonly name: string;
  readonly inputShape: Shape;
  readonly weightShapes: readonly Shape[];
  readonly onnx: OnnxNode;
  readonly jax: (writer: StablehloWriter, input: Value, ...weights: Value[]) => Value;
  /** How many times as fast as the peer Weft is meant to be. */
  readonly goal: number;
}

const matmul = (m: number, k: number, n: number): Workload => ({
  name: `matmul ${m}x${k}x${n}`,
  inputShape: [m, k],
  weightShapes: [[k, n]],
  onnx: { op: 'MatMul' },
  jax: (writer, input, weight) => writer.matmul(input, weight),
  goal: 1.5,
});

const rowwise = (name: string, jax: Workload['jax'], onnx: OnnxNode, weightShapes: Shape[] = []): Workload => ({
  name: `${name} 128x1536`,
  inputShape: [128, 1536],
  weightShapes,
  onnx,
  jax,
  goal: 1,
});

export const workloads: readonly Workload[] = [
  matmul(128, 384, 1536),
  matmul(197, 384, 1152),
  matmul(512, 1024, 1024),
  rowwise('softmax', softmax, { op: 'Softmax' }),
  rowwise(
    'layer norm',
    layerNorm,
    { op: 'LayerNormalization', attributes: { epsilon: { float: LAYER_NORM_EPSILON } } },
    [[1536], [1536]],
  ),
  rowwise('exact GELU', exactGelu, { op: 'Gelu' }),
  rowwise('tanh GELU', tanhGelu, { op: 'Gelu', attributes: { approximate: 'tanh' } }),
];

/** Builds a workload's input and its two models. */
export function instantiate(workload: Workload): { input: Float32Array; stablehlo: string; onnx: Uint8Array } {
  const random = new Random(1);
  const draw = (shape: Shape, bound: number) =>
    random.floats(
      shape.reduce((count, size) => count * size, 1),
      bound,
    );
  const weights = workload.weightShapes.map((shape): Weight => ({ shape, data: draw(shape, 0.1) }));
  const writer = new StablehloWriter();
  const constants = weights.map(({ shape, data }) => writer.constant(shape, data));
  const result = workload.jax(writer, writer.parameter(workload.inputShape), ...constants);
  return {
    input: draw(workload.inputShape, 4),
    stablehlo: writer.finish(result),
    onnx: writeOnnx(workload.onnx, workload.inputShape, weights, result.shape),
  };
}
