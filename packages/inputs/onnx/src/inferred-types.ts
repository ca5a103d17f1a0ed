// Writes into a module the types that its conversion finds, for tools that take a file's types on trust.
import { func, typesOf } from '@weft/dialect-standard';
import { readTorchTensorType, torchListType, torchTensorType, type TorchTensorType } from '@weft/dialect-torch';
import { Block, Builder, cloneOp, CompileError, DYNAMIC, functionType, isPublic } from '@weft/ir-core';
import { SymbolTable, walk, type Operation, type Pass, type Type, type Value } from '@weft/ir-core';
import { buildFunction, Tensor } from '@weft/tensor-builder';
import { Converter } from './converter.ts';
import { shapeOptions } from './input-shapes.ts';
import { checkLegality } from './legality.ts';
import { Sequence, type OnnxValue } from './lowering.ts';
import { isOnnxFunction } from './registry.ts';
import { signaturesOf, unifyNamedDims } from './signature.ts';
import { broadcastingOf, strictSymbolicShapes } from './strict-shapes.ts';

/** Remembers every meaning that a value has had, since a loop's body may be converted many times. */
class History extends Map<Value, OnnxValue> {
  readonly meanings = new Map<Value, OnnxValue[]>();

  override set(value: Value, meaning: OnnxValue): this {
    const earlier = this.meanings.get(value);
    if (earlier) earlier.push(meaning);
    else this.meanings.set(value, [meaning]);
    return super.set(value, meaning);
  }
}

class ObservedConverter extends Converter {
  override readonly values = new History();
}

/** For what the reader gives, in which no function is recursive or lacks a body. */
export const inferOnnxTypes: Pass = {
  name: 'infer-onnx-types',
  summary: 'Gives ONNX operators the result types that converting them finds',
  options: [strictSymbolicShapes, ...shapeOptions],
  run(module, { options, report }) {
    const graphs = module.body.operations.filter((op) => func.func.is(op) && isOnnxFunction(op) && isPublic(op));
    const symbols = separateCallees(module, graphs);
    const converters: ObservedConverter[] = [];
    try {
      const signatures = signaturesOf(graphs, options);
      graphs.forEach(({ body }, at) => {
        signatures[at].parameters.forEach(({ type }, position) => retype(body.arguments[position], type));
      });
      checkLegality(graphs, symbols);
      graphs.forEach((graph, at) => {
        buildFunction(
          new Builder(new Block(), graph.location),
          { ...signatures[at], results: [] },
          (builder, inputs) => {
            builder.broadcasting = broadcastingOf(options);
            if (builder.broadcasting.isStrict) unifyNamedDims(graph, inputs);
            converters.push(new ObservedConverter(builder, symbols));
            converters[at].call(graph, inputs);
            return [];
          },
        );
      });
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      const notes = [...(error.diagnostic.notes ?? []), 'types that could not be inferred are as the file declares'];
      report({ ...error.diagnostic, severity: 'warning', notes });
    }
    const inputs = new Set(graphs.flatMap(({ body }) => body.arguments));
    for (const { values } of converters)
      for (const [value, meanings] of values.meanings) if (!inputs.has(value)) describe(value, meanings);
    for (const graph of graphs) updateSignatures(graph, symbols);
  },
};

/** Gives each call a function of its own, since two calls may turn out to have different types. */
function separateCallees(module: Operation, graphs: readonly Operation[]): SymbolTable {
  const symbols = new SymbolTable(module);
  const copies = new Map<string, Operation>();
  const called = new Set<Operation>();
  const visit = (fn: Operation): void =>
    walk(fn, (op) => {
      const name = func.call.match(op)?.callee;
      if (name === undefined) return;
      let callee = copies.get(name) ?? symbols.get(name);
      if (called.has(callee)) {
        const sym_name = symbols.freshName(name);
        copies.set(sym_name, (callee = cloneOp(callee)));
        func.func.update(callee, { sym_name });
        func.call.update(op, { callee: sym_name });
        module.body.insert(callee);
      }
      called.add(callee);
      visit(callee);
    });
  graphs.forEach(visit);
  return new SymbolTable(module);
}

/** An optional keeps its type, though the conversion sees only what it holds. */
function retype(value: Value, type: TorchTensorType): void {
  if (readTorchTensorType(value.type)) value.type = torchTensorType(type);
}

function describe(value: Value, meanings: readonly OnnxValue[]): void {
  if (meanings.every((each) => each instanceof Tensor)) retype(value, commonType(meanings));
  else if (meanings.every((each) => each instanceof Sequence) && !value.type.text.startsWith('!torch.optional')) {
    const items = meanings.flatMap((each) => each.items);
    if (items.length > 0) value.type = torchListType(torchTensorType(commonType(items)));
  }
}

function commonType(tensors: readonly Tensor[]): TorchTensorType {
  const [{ shape, type }] = tensors;
  const sizes = shape.map((size, axis) =>
    typeof size === 'number' && tensors.every((each) => each.shape[axis] === size) ? size : DYNAMIC,
  );
  return {
    shape: tensors.every((each) => each.shape.length === shape.length) ? sizes : undefined,
    element: tensors.every((each) => each.type === type) ? type : undefined,
  };
}

/** Makes `fn`, and each function that it calls, agree with the values that pass through it. Gives its result types. */
function updateSignatures(fn: Operation, symbols: SymbolTable): readonly Type[] {
  walk(fn, (op) => {
    if (!func.call.is(op)) return;
    const callee = symbols.get(func.call.read(op).callee);
    callee.body.arguments.forEach((argument, at) => (argument.type = op.operands[at].type));
    updateSignatures(callee, symbols).forEach((type, at) => (op.results[at].type = type));
  });
  const results = typesOf(fn.body.terminator.operands);
  func.func.update(fn, { function_type: functionType(typesOf(fn.body.arguments), results) });
  return results;
}
