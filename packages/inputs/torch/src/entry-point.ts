// Builds a public function anew. Outside, every value is a tensor: a number has rank 0, and a list or a tuple is its items.
import { abiAttributes, abiDescription, func } from '@weft/dialect-standard';
import { readTorchTensorType, torchTypes } from '@weft/dialect-torch';
import { broadcastingOf } from '@weft/input-onnx';
import { Builder, f64, i1, i64, originName, tensorType, UnsupportedError } from '@weft/ir-core';
import type { Attributes, Operation, Options, SymbolTable, Type, Value } from '@weft/ir-core';
import { asElementType, buildFunction, Tensor, type Port } from '@weft/tensor-builder';
import { Converter, hasTorchType } from './converter.ts';
import { bindSymbolicShapes } from './symbolic-shapes.ts';
import { describe, isList, TorchNumber, type TorchValue } from './values.ts';

const NUMBERS = new Map<Type, Type>([
  [torchTypes.bool, i1],
  [torchTypes.int, i64],
  [torchTypes.float, f64],
]);

/** The port of a value that is one tensor outside, if its type says enough. */
function portOf({ type }: Value, attributes: Attributes | undefined): Partial<Port> {
  const { name, elementType } = abiDescription(attributes);
  if (type.kind === 'tensor') {
    const shape = elementType?.kind === 'complex' ? type.shape.slice(0, -1) : type.shape;
    return { name, type: tensorType(shape, elementType ?? type.element) };
  }
  const { shape, element } = readTorchTensorType(type) ?? { shape: [], element: NUMBERS.get(type) };
  return { name, type: shape && element && tensorType(shape, element) };
}

function parameterOf(argument: Value, attributes: Attributes | undefined): Port {
  const { type, name = originName(argument.location) } = portOf(argument, attributes);
  if (type) return { type, name, attributes: abiAttributes({ dimNames: abiDescription(attributes).dimNames }) };
  const fault = `argument ${argument.index} has the type ${argument.type.text}`;
  throw new UnsupportedError(`${fault}, but must be a number, or a tensor of known rank and dtype`, argument.location);
}

export function convertEntryPoint(entryPoint: Operation, symbols: SymbolTable, options: Options): void {
  const { sym_name, arg_attrs, res_attrs } = func.func.read(entryPoint);
  const given = entryPoint.body.arguments.filter(({ type }) => type !== torchTypes.none);
  const parameters = given.map((argument) => parameterOf(argument, arg_attrs.at(argument.index)));
  // How many results there are is known only once the body is converted.
  const results: Partial<Port>[] = [];
  buildFunction(Builder.before(entryPoint), { name: sym_name, parameters, results }, (builder, inputs) => {
    builder.broadcasting = broadcastingOf(options);
    const converter = new Converter(builder, entryPoint, symbols, options);
    bindSymbolicShapes(entryPoint, new Map(given.map((argument, at) => [argument, inputs[at]])));
    given.forEach((argument, at) => {
      if (!hasTorchType(argument)) converter.foreign.setTensor(argument, inputs[at]);
      else converter.bind(argument, NUMBERS.has(argument.type) ? TorchNumber.item(inputs[at]) : inputs[at]);
    });

    const tensorsIn = (value: TorchValue): Tensor[] => {
      if (value instanceof Tensor) return [value];
      if (value instanceof TorchNumber) return [value.tensor];
      if (typeof value === 'string') return builder.unsupported(`@${sym_name} returns ${describe(value)}`);
      return isList(value) ? value.flatMap(tensorsIn) : [];
    };
    const returned = converter.convertBlock(entryPoint.body).flatMap((value, at) => {
      const port = portOf(value, res_attrs.at(at));
      const tensors = hasTorchType(value)
        ? tensorsIn(converter.valueOf(value))
        : [converter.foreign.tensorOf(value, asElementType((port.type ?? value.tensorType).element))];
      results.push(...tensors.map(() => (tensors.length === 1 ? port : {})));
      return tensors;
    });
    given.forEach((argument, at) => {
      const variable = converter.mutableOf(argument);
      if (!variable?.isUpdated) return;
      results.push({ type: parameters[at].type, attributes: abiAttributes({ mutates: at }) });
      returned.push(variable.tensor);
    });
    return returned;
  });
}
