// Mutators that know onnx.proto. They change one field of the tree of messages, and write every length anew.
import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { attribute, tensor } from '@weft/input-onnx/testing';
import type { Random } from '../random.ts';
import { BYTE_MUTATORS, EXTREME_INTEGERS, oneOf, spliced } from './byte-mutators.ts';
import type { Mutator } from './format.ts';

/** The kind of message in each field that holds one. */
const NESTED: Readonly<Record<string, Readonly<Record<number, string>>>> = {
  model: { 7: 'graph', 8: 'opset', 25: 'function' },
  graph: { 1: 'node', 5: 'tensor', 11: 'value', 12: 'value', 13: 'value', 15: 'sparse' },
  function: { 7: 'node', 9: 'opset', 11: 'attribute' },
  node: { 5: 'attribute' },
  attribute: { 5: 'tensor', 6: 'graph', 14: 'type', 22: 'sparse' },
  sparse: { 1: 'tensor', 2: 'tensor' },
  tensor: { 13: 'entry' },
  value: { 2: 'type' },
  type: { 1: 'tensor-type', 4: 'container', 9: 'container' },
  container: { 1: 'type' },
  'tensor-type': { 2: 'shape' },
  shape: { 1: 'dim' },
};

interface Field {
  /** The kind of its message and its number, as in `node.4`. */
  readonly role: string;
  readonly number: number;
  readonly siblings: Field[];
  value: bigint | number | Uint8Array | Field[];
}

function decode(bytes: Uint8Array, kind: string): Field[] {
  const [reader, siblings] = [new BinaryReader(bytes), new Array<Field>()];
  while (reader.pos < reader.len) {
    const [number, wireType] = reader.tag();
    const nested = NESTED[kind]?.[number];
    const value =
      wireType === WireType.Varint
        ? BigInt(reader.int64())
        : wireType === WireType.Bit32
          ? reader.float()
          : reader.bytes();
    const role = `${kind}.${number}`;
    siblings.push({
      role,
      number,
      siblings,
      value: nested && value instanceof Uint8Array ? decode(value, nested) : value,
    });
  }
  return siblings;
}

function encode(fields: readonly Field[]): Uint8Array {
  const writer = new BinaryWriter();
  for (const { number, value } of fields) {
    if (typeof value === 'bigint') writer.tag(number, WireType.Varint).int64(BigInt.asIntN(64, value));
    else if (typeof value === 'number') writer.tag(number, WireType.Bit32).float(value);
    else writer.tag(number, WireType.LengthDelimited).bytes(Array.isArray(value) ? encode(value) : value);
  }
  return writer.finish();
}

function descendants(fields: readonly Field[]): Field[] {
  return fields.flatMap((field) => [field, ...(Array.isArray(field.value) ? descendants(field.value) : [])]);
}

/** Undefined for bytes that an earlier mutator has damaged. */
function treeOf(bytes: Uint8Array): Field[] | undefined {
  try {
    return decode(bytes, 'model');
  } catch {
    return undefined;
  }
}

/** Changes one of the fields whose role matches. `all` has those of this model, and `others` those of another. */
function onField(
  roles: RegExp,
  change: (field: Field, random: Random, all: Field[], others: Field[]) => void,
): Mutator {
  return (input, random, other) => {
    const tree = treeOf(input);
    const all = descendants(tree ?? []);
    const candidates = all.filter(({ role }) => roles.test(role));
    if (!tree || candidates.length === 0) return random.pick(BYTE_MUTATORS)(input, random, other);
    change(random.pick(candidates), random, all, descendants(treeOf(other) ?? []));
    return encode(tree);
  };
}

const FLOATS = [0, -1, 0.5, 1e-30, 1e6, 1e30, NaN, Infinity, -Infinity];

function someInteger(random: Random): bigint {
  return random.chance(0.6) ? BigInt(random.between(-4, 8)) : random.pick(EXTREME_INTEGERS);
}

function changeValue(field: Field, random: Random): void {
  const { value } = field;
  if (typeof value === 'bigint') field.value = someInteger(random);
  else if (typeof value === 'number') field.value = random.pick(FLOATS);
  else if (value instanceof Uint8Array) {
    const at = 8 * random.between(0, Math.max(0, (value.length >> 3) - 1));
    const word = new Uint8Array(BigInt64Array.of(someInteger(random)).buffer);
    field.value = spliced(value, at, at + 8, word).subarray(0, value.length);
  }
}

const resizeEverywhere = onField(/^dim\.1$/, ({ value }, random, all) => {
  const size = someInteger(random);
  for (const field of all) if (field.role === 'dim.1' && field.value === value) field.value = size;
});

const retypeEverywhere = onField(/^tensor-type\.1$/, ({ value }, random, all) => {
  const type = BigInt(random.between(0, 27));
  for (const field of all) if (field.role === 'tensor-type.1' && field.value === value) field.value = type;
});

function repeatOrDrop(field: Field, random: Random): void {
  const copies = new Array<Field>(random.pick([0, 0, 0, 2, 2, 3, 70])).fill(field);
  field.siblings.splice(field.siblings.indexOf(field), 1, ...copies);
}

function borrow(field: Field, random: Random, all: Field[], others: Field[]): void {
  const alike = random.pick([all, others]).filter(({ role }) => role === field.role);
  const { value } = random.pick([field, ...alike]);
  field.value = Array.isArray(value) ? encode(value) : value;
}

const textOf = (fields: Field['value'], number: number): string => {
  const value = Array.isArray(fields) ? fields.find((field) => field.number === number)?.value : undefined;
  return value instanceof Uint8Array ? Buffer.from(value).toString() : '';
};

const changeAttributeKind = onField(/^node\.5$/, (field, random) => {
  const integers = Array.from({ length: random.between(0, 5) }, () => random.between(-2, 4));
  const value = random.pick([random.between(-2, 4), integers, 'text', { float: random.pick(FLOATS) }, { float: 1.5 }]);
  field.value = attribute(textOf(field.value, 1), value);
});

const [FLOAT, INT64] = [1, 7];

/** Shapes, axes and counts that are constants take other paths than those that are inputs. */
const makeInputsConstant = onField(/^graph\.11$/, ({ siblings }, random) => {
  for (const { value } of random.subset(
    siblings.filter(({ role }) => role === 'graph.11'),
    0.8,
  )) {
    const parts = Array.isArray(value) ? descendants(value) : [];
    const type = Number(parts.find(({ role }) => role === 'tensor-type.1')?.value);
    const shape = parts.filter(({ role }) => role === 'dim.1').map((dim) => Number(dim.value));
    const length = shape.reduce((count, size) => count * size, 1);
    if (shape.length > 1 || !(length >= 0 && length <= 16) || (type !== FLOAT && type !== INT64)) continue;
    const data =
      type === FLOAT
        ? Float32Array.from({ length }, () => random.pick([1, 2, random.pick(FLOATS)]))
        : { 7: Array.from({ length }, () => BigInt.asIntN(64, someInteger(random))) };
    siblings.push({ role: 'graph.5', number: 5, siblings, value: tensor(textOf(value, 1), shape, data, type) });
  }
});

export const ONNX_MUTATORS: readonly Mutator[] = [
  oneOf(BYTE_MUTATORS),
  onField(/./, changeValue),
  onField(/^attribute\.[2378]$/, changeValue),
  onField(/^(tensor\.\d+|dim\.1|opset\.2|tensor-type\.1)$/, changeValue),
  onField(/./, repeatOrDrop),
  onField(/^(shape\.1|attribute\.[789]|node\.[125])$/, repeatOrDrop),
  onField(/./, borrow),
  onField(/^(node\.[145]|value\.2|shape\.1)$/, borrow),
  onField(/^shape\.1$/, (field) => (field.value = [])),
  resizeEverywhere,
  retypeEverywhere,
  changeAttributeKind,
  makeInputsConstant,
];
