// Writes an ONNX model of one f32 node.
import { node, tensor, tensorType, writeModel, type AttributeValue } from '@weft/input-onnx/testing';
import type { Shape } from './stablehlo-writer.ts';

export interface Weight {
  readonly shape: Shape;
  readonly data: Float32Array;
}

export interface OnnxNode {
  readonly op: string;
  readonly attributes?: Readonly<Record<string, AttributeValue>>;
}

/** The first opset with `Gelu`, so that the peer runs each workload as one kernel of its own. */
const OPSET = 20;

/** A model that computes `y` from `x` and the weights, which are the node's further inputs. */
export function writeOnnx(
  { op, attributes }: OnnxNode,
  input: Shape,
  weights: readonly Weight[],
  output: Shape,
): Uint8Array {
  const names = weights.map((_, index) => `weight${index}`);
  return writeModel({
    opsets: { '': OPSET },
    inputs: { x: tensorType(input) },
    outputs: { y: tensorType(output) },
    initializers: weights.map(({ shape, data }, index) => tensor(names[index], shape, data)),
    nodes: [node(`y = ${op}(${['x', ...names].join(', ')})`, attributes)],
  });
}
