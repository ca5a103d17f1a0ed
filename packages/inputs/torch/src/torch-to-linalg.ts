// The pass: each entry point is built anew with its callees inlined, and the original functions go.
import { func } from '@weft/dialect-standard';
import { strictSymbolicShapes } from '@weft/input-onnx';
import { isPublic, removeDeadSymbols, SymbolTable, walk, type Operation, type Pass } from '@weft/ir-core';
import { hasTorchType, isTorchOp } from './converter.ts';
import { convertEntryPoint } from './entry-point.ts';
import { checkLegality } from './legality.ts';

/** A function that only passes its arguments on has no op to tell by. */
export function containsTorch(root: Operation): boolean {
  const hasTorchArguments = (op: Operation): boolean =>
    op.regions.at(0)?.blocks.at(0)?.arguments.some(hasTorchType) ?? false;
  let isFound = hasTorchArguments(root);
  walk(root, (op) => (isFound ||= isTorchOp(op) || hasTorchArguments(op)));
  return isFound;
}

export const torchToLinalg: Pass = {
  name: 'convert-torch-to-linalg',
  summary: 'Converts the torch dialect to linalg on tensors, inlining all calls',
  isModuleWide: true,
  options: [strictSymbolicShapes],
  run(module, { options }) {
    if (!containsTorch(module)) return;
    const symbols = new SymbolTable(module);
    const entryPoints = module.body.operations.filter(
      (op) => func.func.is(op) && isPublic(op) && op.regions[0].blocks.length > 0,
    );
    checkLegality(entryPoints, symbols);
    for (const entryPoint of entryPoints) convertEntryPoint(entryPoint, symbols, options);
    for (const entryPoint of entryPoints) entryPoint.erase();
    removeDeadSymbols(module);
  },
};
