// Writes one graph's nodes into a block, as `torch.operator`s and calls.
import { onnxForm, torch, torchTensorType, torchTypes } from '@weft/dialect-torch';
import { Block, Builder, checkLimit, CompileError, f32, integerType, InvalidInputError, Region } from '@weft/ir-core';
import { scalarAttribute, Value, type Attribute, type Location, type Operation, type Type } from '@weft/ir-core';
import type { AttributeItem, Graph, Node, NodeAttribute } from './model.ts';
import { inOrder } from './node-order.ts';
import type { StoredTensor } from './tensors.ts';
import { UNDECLARED } from './value-types.ts';

export type BoundAttribute = Exclude<NodeAttribute, { kind: 'reference' }>;
export type BoundAttributes = ReadonlyMap<string, BoundAttribute>;

/** What a graph and its subgraphs share with the function that they are in. */
export interface Surroundings {
  /** What references to the function's attributes stand for. */
  readonly attributes: BoundAttributes;
  /** Of the whole model. Functions are copied, and can pass graphs on, so its file does not bound these. */
  readonly progress: { nodes: number; levels: number };
  locate(name: string): Location;
  /** Builds a call if the node names a local function. Otherwise it checks that the node's domain is imported. */
  call(builder: Builder, node: Node, operands: readonly Value[], attributes: BoundAttributes): Operation | undefined;
}

export function integerAttribute(value: bigint | number): Attribute {
  return scalarAttribute(integerType(64, 'signed'), value);
}

function attributeOf(item: AttributeItem): Attribute {
  if (typeof item === 'bigint') return integerAttribute(item);
  if (typeof item === 'number') return scalarAttribute(f32, item);
  if (typeof item === 'string') return { kind: 'string', value: item };
  return item.kind === 'stored' ? item.decode() : { kind: 'type', value: item };
}

export class GraphImporter {
  readonly builder = new Builder(new Block());
  /** An initializer becomes a value where it is first read. */
  private readonly names = new Map<string, Value | StoredTensor>();
  private readonly none: Value;

  constructor(
    private readonly graph: Graph,
    private readonly surroundings: Surroundings,
    private readonly outer?: GraphImporter,
  ) {
    this.builder.location = surroundings.locate(graph.name);
    this.none = outer?.none ?? torch.constantNone.build(this.builder, {}).result;
  }

  /** Fills the block but for its terminator, and gives the outputs. */
  import(inputTypes: readonly Type[] = this.graph.inputs.map((name) => this.declaredType(name))): Value[] {
    const { graph, builder, surroundings } = this;
    const { location } = builder;
    graph.inputs.forEach((name, at) =>
      this.define(name, builder.block.addArgument(inputTypes[at], surroundings.locate(name))),
    );
    for (const tensor of graph.initializers) this.define(tensor.name, tensor);
    const { progress } = surroundings;
    checkLimit('operations', (progress.nodes += graph.nodes.length));
    checkLimit('regions', ++progress.levels);
    for (const node of inOrder(graph.nodes)) this.within(node.name, () => this.importNode(node));
    progress.levels--;
    builder.location = location;
    return graph.outputs.map((name) => this.valueOf(name, 'output'));
  }

  private within<T>(name: string, work: () => T): T {
    const { builder } = this;
    const [outer, location] = [builder.location, this.surroundings.locate(name)];
    builder.location = location;
    try {
      return work();
    } catch (error) {
      throw error instanceof CompileError ? error.at(location) : error;
    } finally {
      builder.location = outer;
    }
  }

  private declaredType(name: string): Type {
    return name === '' ? torchTypes.none : (this.graph.types.get(name) ?? UNDECLARED).type;
  }

  private define(name: string, value: Value | StoredTensor): void {
    if (this.names.has(name)) throw new InvalidInputError(`'${name}' is defined twice`);
    if (name !== '') this.names.set(name, value);
  }

  private valueOf(name: string, role: 'input' | 'output'): Value {
    if (name === '') return this.none;
    const found = this.names.get(name) ?? this.outer?.valueOf(name, role);
    if (!found) throw new InvalidInputError(`the ${role} '${name}' is not defined by any node, input or initializer`);
    if (found instanceof Value) return found;
    const constant = this.within(name, () => {
      const value = found.decode();
      const parts = {
        resultTypes: [torchTensorType(value.type)],
        attributes: { [`${onnxForm.attributePrefix}value`]: value },
      };
      return torch.operator.build(this.builder, { name: `${onnxForm.operatorPrefix}Constant` }, parts).result;
    });
    this.names.set(name, constant);
    return constant;
  }

  private importNode(node: Node): void {
    const operands = node.inputs.map((name) => this.valueOf(name, 'input'));
    const attributes = new Map<string, BoundAttribute>();
    for (const [name, given] of node.attributes) {
      // An attribute that the caller leaves out is left out here too.
      const attribute = given.kind === 'reference' ? this.surroundings.attributes.get(given.name) : given;
      if (attribute) attributes.set(name, attribute);
    }
    const op =
      this.surroundings.call(this.builder, node, operands, attributes) ?? this.operator(node, operands, attributes);
    node.outputs.forEach((name, at) => this.define(name, op.results[at]));
  }

  private operator(node: Node, operands: readonly Value[], bound: BoundAttributes): Operation {
    const attributes: Record<string, Attribute> = node.domain ? { [onnxForm.domain]: attributeOf(node.domain) } : {};
    const regions: Region[] = [];
    for (const [name, attribute] of [...bound].sort(([a], [b]) => (a < b ? -1 : 1))) {
      // A sparse tensor has been made dense.
      const key = onnxForm.attributePrefix + (node.type === 'Constant' && name === 'sparse_value' ? 'value' : name);
      if (attribute.kind === 'item') attributes[key] = attributeOf(attribute.item);
      else if (attribute.kind === 'list')
        attributes[key] = { kind: 'array', elements: attribute.items.map(attributeOf) };
      // A graph that a caller passed in does not see this function's names.
      else regions.push(this.subgraph(attribute.graph, node.attributes.get(name) === attribute ? this : undefined));
    }
    if (node.domain && regions.length > 0) {
      const names = [...bound].flatMap(([name, { kind }]) => (kind === 'graph' ? name : []));
      attributes[onnxForm.subgraphs] = { kind: 'array', elements: names.sort().map(attributeOf) };
    }
    const parts = { resultTypes: node.outputs.map((name) => this.declaredType(name)), attributes, regions };
    return torch.operator.build(this.builder, { name: onnxForm.operatorPrefix + node.type, operands }, parts);
  }

  private subgraph(graph: Graph, outer: GraphImporter | undefined): Region {
    const importer = new GraphImporter(graph, this.surroundings, outer);
    torch.operatorTerminator.build(importer.builder, { operands: importer.import() });
    return new Region(importer.builder.block);
  }
}
