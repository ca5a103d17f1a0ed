// The small models of the behaviour suite.
import { externalData, node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';

export const DATA_TYPES = {
  float32: 1,
  uint8: 2,
  int8: 3,
  uint16: 4,
  int16: 5,
  int32: 6,
  int64: 7,
  bool: 9,
  float16: 10,
  float64: 11,
  uint32: 12,
  uint64: 13,
  uint4: 21,
  int4: 22,
} as const;

export type Dims = readonly (number | string)[] | undefined;

const WEIGHTS = Float32Array.of(1, 2, 3, 4, 5, 6);

/** `y` is `x` by a 3 x 2 matrix of 1 to 6, and `negative` is minus `x`. */
function linearWith(weights: Uint8Array): Uint8Array {
  return writeModel({
    // An input that has an initializer is not one that callers give.
    inputs: { x: tensorType(['batch', 3]), w: tensorType([3, 2]) },
    outputs: { y: tensorType(['batch', 2]), negative: tensorType(['batch', 3]) },
    initializers: [weights],
    nodes: [node('y = MatMul(x, w)'), node('negative = Neg(x)')],
  });
}

export const linear = linearWith(tensor('w', [3, 2], WEIGHTS));

/** By name, for a host to serve or to write to disk. */
export const FILES = {
  'linear.onnx': linear,
  'external.onnx': linearWith(tensor('w', [3, 2], externalData({ location: 'weights.bin', offset: 0, length: 24 }))),
  'weights.bin': new Uint8Array(WEIGHTS.buffer),
};

/** `y = op(a, b)`. */
export function binary(op: string, a: Dims, b: Dims, y?: Dims): Uint8Array {
  return writeModel({
    inputs: { a: tensorType(a), b: tensorType(b) },
    outputs: { y: tensorType(y) },
    nodes: [node(`y = ${op}(a, b)`)],
  });
}

export function cast(from: keyof typeof DATA_TYPES, to: keyof typeof DATA_TYPES): Uint8Array {
  return writeModel({
    opsets: { '': 21 },
    inputs: { x: tensorType(['n'], DATA_TYPES[from]) },
    outputs: { y: tensorType(['n'], DATA_TYPES[to]) },
    nodes: [node('y = Cast(x)', { to: DATA_TYPES[to] })],
  });
}

/** A decoder in small: `present` is `past` and then `x`, and `total` is its sum. */
export const appending = writeModel({
  inputs: { past: tensorType(['length']), x: tensorType([1]) },
  outputs: { total: tensorType([1]), present: tensorType(['longer']) },
  nodes: [node('present = Concat(past, x)', { axis: 0 }), node('total = ReduceSum(present)')],
});

/** `y = op(x, list)`, with no rank declared. */
export function withList(op: string): Uint8Array {
  return writeModel({
    inputs: { x: tensorType(), list: tensorType(undefined, DATA_TYPES.int64) },
    outputs: { y: tensorType() },
    nodes: [node(`y = ${op}(x, list)`)],
  });
}

export const nonZero = writeModel({
  inputs: { x: tensorType(['n']) },
  outputs: { y: tensorType([1, 'count'], DATA_TYPES.int64) },
  nodes: [node('y = NonZero(x)')],
});
