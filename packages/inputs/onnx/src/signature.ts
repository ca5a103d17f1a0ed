// What callers see of a graph: the names and types of its inputs and outputs, and which of the inputs' dims are one.
import { abiDescription, func } from '@weft/dialect-standard';
import { onnxForm, readTorchTensorType } from '@weft/dialect-torch';
import { attr, tensorType, UnsupportedError, type Attributes, type Dim, type Operation } from '@weft/ir-core';
import type { Port, Signature, Tensor } from '@weft/tensor-builder';

export function signatureOf(graph: Operation): Signature {
  const { sym_name, arg_attrs, res_attrs, function_type } = func.func.read(graph);
  const parameters = graph.body.arguments.map(({ type, location }, at): Port => {
    const { name } = abiDescription(arg_attrs.at(at));
    const { shape, element } = readTorchTensorType(type) ?? {};
    if (!shape || !element) throw new UnsupportedError(`the input ${name ?? at} has the type ${type.text}`, location);
    return { name, type: tensorType(shape, element) };
  });
  const results = function_type.results.map((_, at) => ({ name: abiDescription(res_attrs.at(at)).name }));
  return { name: sym_name, parameters, results };
}

function dimNamesOf(attributes: Attributes = {}): readonly string[] {
  return (onnxForm.dimNames in attributes && attr.arrayOf(attr.string).decode(attributes[onnxForm.dimNames])) || [];
}

/** Checks that the dims of one name have one size, which lets the rest of the graph rely on it. */
export function unifyNamedDims(graph: Operation, inputs: readonly Tensor[]): void {
  const { arg_attrs } = func.func.read(graph);
  const seen = new Map<string, { size: Dim; place: string }>();
  inputs.forEach(({ builder, shape }, at) => {
    dimNamesOf(arg_attrs.at(at)).forEach((name, axis) => {
      const [size, place] = [shape[axis], `dim ${axis} of '${abiDescription(arg_attrs[at]).name ?? at}'`];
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
