// Writes .onnx files, for tests and benchmarks. The field numbers are those of onnx.proto.
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { REAL_TYPES } from './data-types.ts';

/** Numbers are integers, and a nested message is its bytes. */
type FieldValue = number | bigint | string | Uint8Array | { readonly float: number };
export type Fields = Readonly<Record<number, FieldValue | readonly FieldValue[] | undefined>>;

export function message(fields: Fields): Uint8Array {
  const writer = new BinaryWriter();
  for (const [key, values] of Object.entries(fields)) {
    for (const value of [values ?? []].flat()) {
      const tag = (wireType: WireType): BinaryWriter => writer.tag(Number(key), wireType);
      if (typeof value === 'string') tag(WireType.LengthDelimited).string(value);
      else if (typeof value !== 'object') tag(WireType.Varint).int64(value);
      else if ('float' in value) tag(WireType.Bit32).float(value.float);
      else tag(WireType.LengthDelimited).bytes(value);
    }
  }
  return writer.finish();
}

const FLOAT = 1;

/** ONNX's number for a real element type, such as `f32`. */
export function dataTypeOf(type: string): number {
  return Number(Object.keys(REAL_TYPES).find((key) => REAL_TYPES[Number(key)] === type));
}

/** A `TypeProto`. A dim may be a name or unknown, and without a shape the rank is unknown. */
export function tensorType(shape?: readonly (number | string | undefined)[], dataType = FLOAT): Uint8Array {
  const dims = shape?.map((dim) => message(typeof dim === 'number' ? { 1: dim } : { 2: dim }));
  return message({ 1: message({ 1: dataType, 2: dims && message({ 1: dims }) }) });
}

/** `data` is the raw data, or else the fields that hold the data or say where it is. */
export function tensor(
  name: string,
  shape: readonly number[],
  data: Float32Array | Fields,
  dataType = FLOAT,
): Uint8Array {
  const fields =
    data instanceof Float32Array ? { 9: new Uint8Array(data.buffer, data.byteOffset, data.byteLength) } : data;
  return message({ 1: shape, 2: dataType, 8: name, ...fields });
}

export function externalData(entries: Readonly<Record<string, string | number>>): Fields {
  return { 13: Object.entries(entries).map(([key, value]) => message({ 1: key, 2: `${value}` })), 14: 1 };
}

export type AttributeValue =
  | number
  | number[]
  | string
  | { readonly float: number }
  | { readonly floats: readonly number[] }
  | { readonly strings: readonly string[] }
  | { readonly tensor: Uint8Array }
  | { readonly graph: GraphParts }
  | { readonly reference: string };

export function attribute(name: string, value: AttributeValue): Uint8Array {
  if (typeof value !== 'object')
    return message({ 1: name, ...(typeof value === 'string' ? { 4: value, 20: 3 } : { 3: value, 20: 2 }) });
  if (Array.isArray(value)) return message({ 1: name, 8: value, 20: 7 });
  if ('float' in value) return message({ 1: name, 2: value, 20: 1 });
  if ('floats' in value) return message({ 1: name, 7: value.floats.map((float) => ({ float })), 20: 6 });
  if ('strings' in value) return message({ 1: name, 9: value.strings, 20: 8 });
  if ('tensor' in value) return message({ 1: name, 5: value.tensor, 20: 4 });
  return message({ 1: name, ...('graph' in value ? { 6: graph(value.graph), 20: 5 } : { 21: value.reference }) });
}

/** `text` is of the form `y, z = domain.Type(a, , c)`. */
export function node(text: string, attributes: Readonly<Record<string, AttributeValue>> = {}): Uint8Array {
  const [, outputs, domain, type, inputs] = /^(.*) = (?:(.*)\.)?(\w+)\((.*)\)$/.exec(text) ?? [];
  const names = (list: string): string[] => (list === '' ? [] : list.split(',').map((name) => name.trim()));
  const encoded = Object.entries(attributes).map(([name, value]) => attribute(name, value));
  return message({ 1: names(inputs), 2: names(outputs), 4: type, 5: encoded, 7: domain });
}

export interface GraphParts {
  /** Their types, by name. */
  readonly inputs?: Readonly<Record<string, Uint8Array | undefined>>;
  readonly outputs: Readonly<Record<string, Uint8Array | undefined>>;
  readonly nodes?: readonly Uint8Array[];
  readonly initializers?: readonly Uint8Array[];
  readonly sparseInitializers?: readonly Uint8Array[];
}

function graph({ inputs = {}, outputs, nodes, initializers, sparseInitializers }: GraphParts): Uint8Array {
  const [ins, outs] = [inputs, outputs].map((values) =>
    Object.entries(values).map(([name, type]) => message({ 1: name, 2: type })),
  );
  return message({ 1: nodes, 2: 'main', 5: initializers, 11: ins, 12: outs, 15: sparseInitializers });
}

export interface ModelParts extends GraphParts {
  readonly opsets?: Readonly<Record<string, number>>;
  readonly functions?: readonly Uint8Array[];
}

export function writeModel({ opsets = { '': 20 }, functions, ...parts }: ModelParts): Uint8Array {
  const imports = Object.entries(opsets).map(([domain, version]) => message({ 1: domain, 2: version }));
  return message({ 1: 9, 7: graph(parts), 8: imports, 25: functions });
}
