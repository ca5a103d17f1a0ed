// Writes an ONNX model of one f32 node. The field numbers are those of onnx.proto.
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import type { Shape } from './stablehlo-writer.ts';

export interface Weight {
  readonly shape: Shape;
  readonly data: Float32Array;
}

export interface OnnxNode {
  readonly op: string;
  readonly attributes?: Readonly<Record<string, { readonly float: number } | string>>;
}

const IR_VERSION = 9;
/** The first opset with `Gelu`, so that the peer runs each workload as one kernel of its own. */
const OPSET = 20;
const FLOAT_TENSOR = 1;
const FLOAT_ATTRIBUTE = 1;
const STRING_ATTRIBUTE = 3;

/** A field's number and value. Numbers are integers; a nested message is its bytes. */
type Field = readonly [number, number | string | Uint8Array | { readonly float: number }];

function message(...fields: Field[]): Uint8Array {
  const writer = new BinaryWriter();
  for (const [field, value] of fields) {
    if (typeof value === 'number') writer.tag(field, WireType.Varint).int64(value);
    else if (typeof value === 'string') writer.tag(field, WireType.LengthDelimited).string(value);
    else if (value instanceof Uint8Array) writer.tag(field, WireType.LengthDelimited).bytes(value);
    else writer.tag(field, WireType.Bit32).float(value.float);
  }
  return writer.finish();
}

const repeated = (field: number, values: readonly Field[1][]) => values.map((value): Field => [field, value]);

function valueInfo(name: string, shape: Shape): Uint8Array {
  const dims = shape.map((size) => message([1, size]));
  const tensorType = message([1, FLOAT_TENSOR], [2, message(...repeated(1, dims))]);
  return message([1, name], [2, message([1, tensorType])]);
}

function initializer(name: string, { shape, data }: Weight): Uint8Array {
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return message(...repeated(1, shape), [2, FLOAT_TENSOR], [8, name], [9, bytes]);
}

/** A model that computes `y` from `x` and the weights, which are the node's further inputs. */
export function writeOnnx(node: OnnxNode, input: Shape, weights: readonly Weight[], output: Shape): Uint8Array {
  const names = weights.map((_, index) => `weight${index}`);
  const attributes = Object.entries(node.attributes ?? {}).map(([name, value]) =>
    typeof value === 'string'
      ? message([1, name], [4, value], [20, STRING_ATTRIBUTE])
      : message([1, name], [2, value], [20, FLOAT_ATTRIBUTE]),
  );
  const initializers = weights.map((weight, index) => initializer(names[index], weight));
  const graph = message(
    [1, message(...repeated(1, ['x', ...names]), [2, 'y'], [4, node.op], ...repeated(5, attributes))],
    [2, 'benchmark'],
    ...repeated(5, initializers),
    [11, valueInfo('x', input)],
    [12, valueInfo('y', output)],
  );
  return message([1, IR_VERSION], [7, graph], [8, message([2, OPSET])]);
}
