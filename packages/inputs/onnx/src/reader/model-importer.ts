// Writes a model as a module: a public function for its graph, and a private one for each use of a local function.
import { abiAttributes, func, typesOf } from '@weft/dialect-standard';
import { onnxForm, torch } from '@weft/dialect-torch';
import { Block, Builder, functionType, InvalidInputError, moduleOp, plural, Region } from '@weft/ir-core';
import type { Attributes, FieldsOf, Location, Operation, SourceFile, Type, Value } from '@weft/ir-core';
import type { Opsets } from '../registry.ts';
import { GraphImporter, integerAttribute, type BoundAttribute, type BoundAttributes } from './graph-importer.ts';
import type { Graph, LocalFunction, Model, Node } from './model.ts';
import { checkOperatorVersion, checkOpsets, NEWEST_OPSET } from './opsets.ts';

export function importModel(model: Model, source: SourceFile): Operation {
  return new ModelImporter(model, source).import();
}

const keyOf = (domain: string, name: string, overload: string): string => JSON.stringify([domain, name, overload]);

class ModelImporter {
  private readonly body = new Block();
  private readonly functions: ReadonlyMap<string, LocalFunction>;
  private readonly specialisations = new Map<string, Operation>();
  private readonly symbols = new Set<string>();
  private readonly callers = new Set<LocalFunction>();
  private readonly identities = new Map<object, number>();
  private readonly progress = { nodes: 0, levels: 0 };

  constructor(
    private readonly model: Model,
    private readonly source: SourceFile,
  ) {
    this.functions = new Map(model.functions.map((fn) => [keyOf(fn.domain, fn.body.name, fn.overload), fn]));
  }

  import(): Operation {
    const { graph, opsets, irVersion, producerName, producerVersion } = this.model;
    const main = this.importFunction(graph, opsets, new Map(), undefined, {
      sym_name: this.newSymbol(graph.name || 'main'),
      arg_attrs: graph.inputs.map((name) => abiAttributes({ name, dimNames: graph.types.get(name)?.dimNames })),
      res_attrs: graph.outputs.map((name) => abiAttributes({ name })),
    });
    main.attributes = {
      ...main.attributes,
      'torch.onnx_meta.ir_version': integerAttribute(irVersion),
      'torch.onnx_meta.producer_name': { kind: 'string', value: producerName },
      'torch.onnx_meta.producer_version': { kind: 'string', value: producerVersion },
    };
    this.body.insert(main, this.body.first === main ? undefined : this.body.first);
    const module = moduleOp.build(new Builder(new Block(), main.location), {}, { regions: [new Region(this.body)] });
    module.detach();
    return module;
  }

  private readonly locate = (name: string): Location => ({
    source: this.source,
    offset: 0,
    origin: name === '' ? undefined : { kind: 'name', name },
  });

  private newSymbol(wanted: string): string {
    let name = wanted;
    for (let count = 1; this.symbols.has(name); count++) name = `${wanted}_${count}`;
    this.symbols.add(name);
    return name;
  }

  private importFunction(
    graph: Graph,
    opsets: Opsets,
    attributes: BoundAttributes,
    inputTypes: readonly Type[] | undefined,
    fields: Partial<FieldsOf<typeof func.func>> & { sym_name: string },
  ): Operation {
    checkOpsets(opsets);
    const importer = new GraphImporter(graph, {
      attributes,
      locate: this.locate,
      progress: this.progress,
      call: (builder, node, operands, given) => {
        const callee = this.functions.get(keyOf(node.domain, node.type, node.overload));
        if (callee) return this.call(builder, node, callee, operands, given);
        checkOperatorVersion(node, opsets);
        return undefined;
      },
    });
    const { block, location } = importer.builder;
    const outputs = importer.import(inputTypes);
    func.ret.build(importer.builder, { operands: outputs });
    const others = [...opsets].flatMap(([domain, version]) =>
      domain ? [[domain, integerAttribute(version)] as const] : [],
    );
    const versions: Attributes = {
      [onnxForm.opset]: integerAttribute(opsets.get('') ?? NEWEST_OPSET),
      ...(others.length > 0 && { [onnxForm.otherOpsets]: { kind: 'dictionary', entries: Object.fromEntries(others) } }),
    };
    return func.func.build(
      new Builder(this.body, location),
      { ...fields, function_type: functionType(typesOf(block.arguments), typesOf(outputs)) },
      { regions: [new Region(block)], attributes: versions },
    );
  }

  private call(
    builder: Builder,
    node: Node,
    callee: LocalFunction,
    given: readonly Value[],
    attributes: BoundAttributes,
  ): Operation {
    const { name, inputs, outputs } = callee.body;
    if (given.length > inputs.length)
      throw new InvalidInputError(
        `the function ${name} takes ${plural(inputs.length, 'input')}, but is given ${given.length}`,
      );
    if (node.outputs.length > outputs.length)
      throw new InvalidInputError(
        `the function ${name} has ${plural(outputs.length, 'output')}, not ${node.outputs.length}`,
      );
    const operands = inputs.map((_, at) => given.at(at) ?? torch.constantNone.build(builder, {}).result);
    const { sym_name, function_type } = func.func.read(this.specialise(callee, typesOf(operands), attributes));
    return func.call.build(builder, { callee: sym_name, operands }, { resultTypes: function_type.results });
  }

  /** The IR has no generic functions, so there is a copy for each set of attributes and input types. */
  private specialise(callee: LocalFunction, inputTypes: readonly Type[], given: BoundAttributes): Operation {
    const { name } = callee.body;
    if (this.callers.has(callee)) throw new InvalidInputError(`the function ${name} calls itself`);
    const attributes = new Map<string, BoundAttribute>();
    for (const [key, attribute] of [...callee.defaults, ...given])
      if (attribute.kind !== 'reference') attributes.set(key, attribute);
    const values = [...attributes].map(([key, attribute]) => [key, ...this.contentsOf(attribute)]);
    const key = JSON.stringify([this.identityOf(callee), inputTypes.map(({ text }) => text), values]);
    let copy = this.specialisations.get(key);
    if (!copy) {
      this.callers.add(callee);
      const opsets = new Map([...this.model.opsets, ...callee.opsets]);
      const symbol = { sym_name: this.newSymbol(name), sym_visibility: 'private' } as const;
      copy = this.importFunction(callee.body, opsets, attributes, inputTypes, symbol);
      this.callers.delete(callee);
      this.specialisations.set(key, copy);
    }
    return copy;
  }

  /** Equal for attributes that are surely equal. Tensors and graphs are told apart by identity. */
  private contentsOf(attribute: BoundAttribute): (string | number)[] {
    const items =
      attribute.kind === 'list' ? attribute.items : [attribute.kind === 'item' ? attribute.item : attribute.graph];
    const contents = items.map((item) =>
      typeof item === 'object' ? this.identityOf(item) : `${typeof item} ${Object.is(item, -0) ? '-0' : item}`,
    );
    return [attribute.kind, ...contents];
  }

  private identityOf(object: object): number {
    const identity = this.identities.get(object) ?? this.identities.size;
    this.identities.set(object, identity);
    return identity;
  }
}
