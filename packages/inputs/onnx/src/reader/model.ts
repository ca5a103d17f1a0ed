// The parts of an .onnx file that bear on what it computes. The numbers are those of the fields in onnx.proto.
import { checkLimit, InvalidInputError, UnsupportedError, type Type } from '@weft/ir-core';
import { damaged, Message } from './message.ts';
import { readSparseTensor, readTensor, type StoredTensor } from './tensors.ts';
import { readValueType, type ValueType } from './value-types.ts';

export interface Model {
  readonly irVersion: number;
  readonly producerName: string;
  readonly producerVersion: string;
  readonly opsets: ReadonlyMap<string, number>;
  readonly graph: Graph;
  readonly functions: readonly LocalFunction[];
}

export interface Graph {
  readonly name: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly nodes: readonly Node[];
  readonly initializers: readonly StoredTensor[];
  /** What the file declares of its values. */
  readonly types: ReadonlyMap<string, ValueType>;
}

export interface LocalFunction {
  readonly domain: string;
  readonly overload: string;
  readonly opsets: ReadonlyMap<string, number>;
  readonly defaults: ReadonlyMap<string, NodeAttribute>;
  readonly body: Graph;
}

export interface Node {
  /** Its own name, or else that of its first output. */
  readonly name: string;
  readonly type: string;
  readonly domain: string;
  readonly overload: string;
  /** An empty name stands for an input or output that is left out. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly attributes: ReadonlyMap<string, NodeAttribute>;
}

export type AttributeItem = bigint | number | string | StoredTensor | Type;

export type NodeAttribute =
  | { readonly kind: 'item'; readonly item: AttributeItem }
  | { readonly kind: 'list'; readonly items: readonly AttributeItem[] }
  | { readonly kind: 'graph'; readonly graph: Graph }
  /** In a function's body: the value that the caller gives this attribute of the function. */
  | { readonly kind: 'reference'; readonly name: string };

export function readModel(bytes: Uint8Array): Model {
  const model = new Message(bytes);
  const graph = model.message(7);
  if (!graph) throw damaged('it holds no graph');
  const irVersion = model.integer(1);
  const opsets = readOpsets(model.messages(8));
  // The opsets follow the graph in the file. They have been required since version 3.
  if (opsets.size === 0 && irVersion >= 3)
    throw new InvalidInputError('the model names no opset; is the file cut off?');
  return {
    irVersion,
    producerName: model.string(2),
    producerVersion: model.string(3),
    opsets: opsets.size > 0 ? opsets : new Map([['', 1]]),
    graph: readGraph(graph),
    functions: model.messages(25).map(readFunction),
  };
}

function domainOf(name: string): string {
  return name === 'ai.onnx' ? '' : name;
}

/** Of several versions of one domain, the highest counts. */
function readOpsets(imports: readonly Message[]): Map<string, number> {
  const entries = imports.map((each) => [domainOf(each.string(1)), each.integer(2)] as const);
  return new Map(entries.sort(([, a], [, b]) => a - b));
}

function readTypes(values: readonly Message[]): Map<string, ValueType> {
  return new Map(values.filter((each) => each.has(2)).map((each) => [each.string(1), readValueType(each.message(2))]));
}

function readGraph(graph: Message): Graph {
  checkLimit('operations', Math.max(...[1, 5, 13].map((field) => graph.count(field))));
  checkLimit('values', Math.max(graph.count(11), graph.count(12)));
  const [inputs, outputs] = [graph.messages(11), graph.messages(12)];
  const initializers = [...graph.messages(5).map(readTensor), ...graph.messages(15).map(readSparseTensor)];
  const constants = new Set(initializers.map(({ name }) => name));
  return {
    name: graph.string(2),
    inputs: inputs.map((input) => input.string(1)).filter((name) => !constants.has(name)),
    outputs: outputs.map((output) => output.string(1)),
    nodes: graph.messages(1).map(readNode),
    initializers,
    types: readTypes([...graph.messages(13), ...outputs, ...inputs]),
  };
}

function readFunction(fn: Message): LocalFunction {
  checkLimit('operations', fn.count(7));
  return {
    domain: domainOf(fn.string(10)),
    overload: fn.string(13),
    opsets: readOpsets(fn.messages(9)),
    defaults: readAttributes(fn.messages(11), fn.string(1)),
    body: {
      name: fn.string(1),
      inputs: fn.strings(4),
      outputs: fn.strings(5),
      nodes: fn.messages(7).map(readNode),
      initializers: [],
      types: readTypes(fn.messages(12)),
    },
  };
}

function readNode(node: Message): Node {
  const [outputs, type] = [node.strings(2), node.string(4)];
  const name = node.string(3) || (outputs.find(Boolean) ?? type);
  const attributes = readAttributes(node.messages(5), name);
  return {
    name,
    type,
    domain: domainOf(node.string(7)),
    overload: node.string(8),
    inputs: node.strings(1),
    outputs,
    attributes,
  };
}

function readAttributes(attributes: readonly Message[], owner: string): Map<string, NodeAttribute> {
  const byName = new Map<string, NodeAttribute>();
  for (const attribute of attributes) {
    const name = attribute.string(1);
    if (byName.has(name)) throw new InvalidInputError(`'${owner}' has the attribute '${name}' twice`);
    byName.set(name, readAttribute(attribute, `the attribute '${name}' of '${owner}'`));
  }
  return byName;
}

/** The field that holds the value, for each number of `AttributeType`. */
const VALUE_FIELDS = [0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 22, 23, 14, 15];

function readAttribute(attribute: Message, what: string): NodeAttribute {
  if (attribute.string(21) !== '') return { kind: 'reference', name: attribute.string(21) };
  // The oldest files leave the type out.
  const field = VALUE_FIELDS[attribute.integer(20)] || VALUE_FIELDS.find((each) => attribute.has(each));
  const item = (value: AttributeItem): NodeAttribute => ({ kind: 'item', item: value });
  const list = (items: readonly AttributeItem[]): NodeAttribute => ({ kind: 'list', items });
  const message = (number: number): Message => attribute.message(number) ?? new Message(new Uint8Array(0));
  switch (field) {
    case 2:
      return item(attribute.floats(field).at(-1) ?? 0);
    case 3:
      return item(attribute.integers(field).at(-1) ?? 0n);
    case 4:
      return item(attribute.string(field));
    case 5:
      return item(readTensor(message(field)));
    case 6:
      return { kind: 'graph', graph: readGraph(message(field)) };
    case 7:
      return list(attribute.floats(field));
    case 8:
      return list(attribute.integers(field));
    case 9:
      return list(attribute.strings(field));
    case 10:
      return list(attribute.messages(field).map(readTensor));
    case 14:
      return item(readValueType(message(field)).type);
    case 22:
      return item(readSparseTensor(message(field)));
    case undefined:
      throw new InvalidInputError(`${what} has no value`);
    default:
      throw new UnsupportedError(`${what} is a list of graphs, types or sparse tensors, which is not supported`);
  }
}
