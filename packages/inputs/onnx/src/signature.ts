// What callers see of a graph: the names and types of its inputs and outputs, and which of the inputs' dims are one.
import { abiAttributes, abiDescription, func } from '@weft/dialect-standard';
import { DYNAMIC, tensorType, UnsupportedError } from '@weft/ir-core';
import type { Dim, Operation, Options } from '@weft/ir-core';
import type { Port, Signature, Tensor } from '@weft/tensor-builder';
import { checkShapeFlags, inputShape, narrowedShapes, type DeclaredInput } from './input-shapes.ts';
import { tensorTypeOf } from './reader/value-types.ts';

function declaredInputs(graph: Operation): DeclaredInput[] {
  const { arg_attrs } = func.func.read(graph);
  return graph.body.arguments.map(({ type }, at) => {
    const { name, dimNames = [] } = abiDescription(arg_attrs.at(at));
    return { label: name ?? `${at}`, shape: tensorTypeOf(type)?.shape, dimNames };
  });
}

/** One for each of a module's graphs. */
export function signaturesOf(graphs: readonly Operation[], options: Options): Signature[] {
  checkShapeFlags(graphs.map(declaredInputs), options);
  return graphs.map((graph) => signatureOf(graph, options));
}

function signatureOf(graph: Operation, options: Options): Signature {
  const { sym_name, arg_attrs, res_attrs, function_type } = func.func.read(graph);
  const inputs = declaredInputs(graph);
  const shapes = narrowedShapes(inputs, options);
  const parameters = graph.body.arguments.map(({ type, location }, at): Port => {
    const [{ label, dimNames }, shape, element] = [inputs[at], shapes[at], tensorTypeOf(type)?.element];
    const place = location.source ? { ...location, origin: undefined } : graph.location;
    if (!element || element.kind === 'opaque')
      throw new UnsupportedError(`the input '${label}' is a ${type.text}, but must be a tensor of numbers`, place);
    if (!shape) {
      const advice = `give its shape with --${inputShape.name}=${label}=1x3x?x224, say, where ? is a dynamic dim`;
      throw new UnsupportedError(`the rank of the input '${label}' is unknown`, place, [advice]);
    }
    const open = shape.map((size, axis) => (size === DYNAMIC ? (dimNames.at(axis) ?? '') : ''));
    const { name } = abiDescription(arg_attrs.at(at));
    return { name, type: tensorType(shape, element), attributes: abiAttributes({ dimNames: open }) };
  });
  const results = function_type.results.map((_, at) => ({ name: abiDescription(res_attrs.at(at)).name }));
  return { name: sym_name, parameters, results };
}

/** Checks that the dims of one name have one size, which lets the rest of the graph rely on it. */
export function unifyNamedDims(graph: Operation, inputs: readonly Tensor[]): void {
  const declared = declaredInputs(graph);
  const seen = new Map<string, { size: Dim; place: string }>();
  inputs.forEach(({ builder, shape }, at) => {
    declared[at].dimNames.slice(0, shape.length).forEach((name, axis) => {
      const [size, place] = [shape[axis], `dim ${axis} of '${declared[at].label}'`];
      const first = seen.get(name);
      if (!first) return void (name !== '' && seen.set(name, { size, place }));
      builder.requireEqual(first.size, size, (show) => {
        const fault = `${first.place} is ${show(first.size)} and ${place} is ${show(size)}, but both are named '${name}'`;
        return `${fault}. ${builder.broadcasting.advice}`;
      });
    });
  });
  inputs.at(0)?.builder.refineArguments();
}
