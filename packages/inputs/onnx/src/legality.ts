// Finds all that can't be converted before any of it is, so that one error lists it all.
import { func } from '@weft/dialect-standard';
import { torch } from '@weft/dialect-torch';
import { UnsupportedOps, type Operation, type SymbolTable } from '@weft/ir-core';
import {
  domainOfNode,
  findLowering,
  isOnnxFunction,
  loweringsOf,
  nodeTypeOf,
  opsetsOf,
  type Opsets,
} from './registry.ts';

const STRUCTURE = [func.ret, torch.constantNone, torch.operatorTerminator, torch.vtensorLiteral];

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/String|Regex|Tokenizer|ImageDecoder/, 'tokenize or decode outside the model, and pass the numbers as an input'],
  [/\.nchwc\./, 'onnxruntime laid this model out for one CPU; save it at the level ORT_ENABLE_EXTENDED or below'],
  [/ in opset /, "convert the model to a newer opset, with the onnx package's version_converter"],
];

export function checkLegality(entryPoints: readonly Operation[], symbols: SymbolTable): void {
  const unsupported = new UnsupportedOps();
  unsupported.search(entryPoints, (chain) => {
    const source = chain.findLast(isOnnxFunction);
    const opsets: Opsets = source ? opsetsOf(source) : new Map();
    return (op) => {
      const callee = func.call.match(op)?.callee;
      if (callee !== undefined) return [symbols.get(callee)];
      const label = faultOf(op, opsets);
      if (label) unsupported.add(op, { label, note: ADVICE.find(([pattern]) => pattern.test(label))?.[1] });
      return [];
    };
  });
  unsupported.throwIfAny();
}

/** How to list `op`, if it can't be converted. */
function faultOf(op: Operation, opsets: Opsets): string | undefined {
  const type = nodeTypeOf(op);
  if (type === undefined) return STRUCTURE.some((definition) => definition.is(op)) ? undefined : op.name;
  if (findLowering(op, opsets)) return undefined;
  const domain = domainOfNode(op) ?? '';
  const name = `${domain || 'onnx'}.${type}`;
  return loweringsOf(type).some((each) => each.domain === domain)
    ? `${name} in opset ${opsets.get(domain) ?? 0}`
    : name;
}
