// Small stand-ins for the models that the pages name.
import { externalData, node, tensor, tensorType, writeModel, type Fields } from '@weft/input-onnx/testing';

const INT64 = 7;
const TOKENS = tensorType(['batch_size', 'sequence_length'], INT64);

const ramp = (length: number): Float32Array => Float32Array.from({ length }, (_, index) => index / length);

/** It has the signature of all-MiniLM-L6-v2. */
export const encoder = writeModel({
  inputs: { input_ids: TOKENS, attention_mask: TOKENS, token_type_ids: TOKENS },
  outputs: { last_hidden_state: tensorType(['batch_size', 'sequence_length', 384]) },
  initializers: [tensor('embeddings', [4, 384], ramp(4 * 384))],
  nodes: [node('last_hidden_state = Gather(embeddings, input_ids)')],
});

export const WEIGHTS = new Uint8Array(ramp(64 * 2).buffer);

/** 64 pixels give two logits. */
export function classifier(input = 'x', weights: Float32Array | Fields = ramp(64 * 2)): Uint8Array {
  return writeModel({
    inputs: { [input]: tensorType([1, 64]) },
    outputs: { logits: tensorType([1, 2]) },
    initializers: [tensor('w', [64, 2], weights)],
    nodes: [node(`logits = MatMul(${input}, w)`)],
  });
}

export const withExternalData = classifier('x', externalData({ location: 'model.onnx_data' }));

/** `present` is its cache, which comes last, followed by its first input. */
export function decoder(inputs: readonly string[], cache: string): Uint8Array {
  return writeModel({
    inputs: { ...Object.fromEntries(inputs.map((name) => [name, tensorType([1])])), [cache]: tensorType(['length']) },
    outputs: { logits: tensorType([1]), present: tensorType(['longer']) },
    nodes: [node(`present = Concat(${cache}, ${inputs[0]})`, { axis: 0 }), node('logits = ReduceSum(present)')],
  });
}

export function negation(shape: readonly number[]): Uint8Array {
  return writeModel({
    inputs: { x: tensorType(shape) },
    outputs: { y: tensorType(shape) },
    nodes: [node('y = Neg(x)')],
  });
}

function squaring(op: string): string {
  return `func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
    %y = ${op} %x, %x : tensor<4xf32>
    return %y : tensor<4xf32>
  }`;
}

export const STABLEHLO = squaring('stablehlo.multiply');
export const ARITH = squaring('arith.mulf');

export const MATMUL = `func.func @main(%x: tensor<2x2xf32>, %sum: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %y = linalg.generic {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%sum : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %product = arith.mulf %a, %b : f32
    %total = arith.addf %c, %product : f32
    linalg.yield %total : f32
  } -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}`;

export const TORCH = `func.func @main(%x: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %y = torch.aten.relu %x : !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
  return %y : !torch.vtensor<[4],f32>
}`;

export const SELF_CHECKING = `func.func @negates() {
  %x = stablehlo.constant dense<1.0> : tensor<2xf32>
  %y = stablehlo.negate %x : tensor<2xf32>
  check.expect_eq_const %y, dense<-1.0> : tensor<2xf32>
  return
}`;
