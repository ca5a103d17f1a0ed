// The pass: each graph is built anew as linalg on tensors, with aten ops for the composites that PyTorch also has.
import { func } from '@weft/dialect-standard';
import { Builder, isPublic, removeDeadSymbols, SymbolTable, type Operation, type Pass } from '@weft/ir-core';
import { buildFunction, Tensor } from '@weft/tensor-builder';
import { Converter } from './converter.ts';
import { shapeOptions } from './input-shapes.ts';
import { checkLegality } from './legality.ts';
import { isOnnxFunction } from './registry.ts';
import { signaturesOf, unifyNamedDims } from './signature.ts';
import { broadcastingOf, strictSymbolicShapes } from './strict-shapes.ts';

/** Whether any of the module's functions is an ONNX graph. */
export function containsOnnx(module: Operation): boolean {
  return module.body.operations.some(isOnnxFunction);
}

/** Converts each function that is an ONNX graph. */
export const onnxToTorch: Pass = {
  name: 'convert-torch-onnx-to-torch',
  summary: "Converts ONNX operators to linalg on tensors, and to PyTorch's composite ops",
  options: [strictSymbolicShapes, ...shapeOptions],
  run(module, { options }) {
    const symbols = new SymbolTable(module);
    const graphs = module.body.operations.filter((op) => func.func.is(op) && isOnnxFunction(op) && isPublic(op));
    checkLegality(graphs, symbols);
    const signatures = signaturesOf(graphs, options);
    for (const [at, graph] of graphs.entries()) {
      buildFunction(Builder.before(graph), signatures[at], (builder, inputs) => {
        builder.broadcasting = broadcastingOf(options);
        if (builder.broadcasting.isStrict) unifyNamedDims(graph, inputs);
        return new Converter(builder, symbols)
          .call(graph, inputs)
          .map((output, at) =>
            output instanceof Tensor ? output : builder.unsupported(`output ${at} is not a tensor`),
          );
      });
    }
    for (const graph of graphs) graph.erase();
    removeDeadSymbols(module);
  },
};
