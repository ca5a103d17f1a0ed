// Finds all that can't be converted before any of it is, so that one error lists it all.
import { func } from '@weft/dialect-standard';
import { readTorchTensorType } from '@weft/dialect-torch';
import { UNKNOWN_TYPE, UnsupportedOps, type Operation, type SymbolTable } from '@weft/ir-core';
import { hasTorchType, isTorchOp } from './converter.ts';
import { definedNameOf, nameOf } from './registry.ts';
import { structuralOps } from './structure.ts';

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    /^aten\.(poisson|binomial|_standard_gamma|_sample_dirichlet)/,
    'draw the random numbers outside the model, and pass them as an input',
  ],
  [/^onnx\./, 'a function of ONNX operators needs the attribute torch.onnx_meta.opset_version'],
  [
    /^(nn_module|class_type|global_slot|prim\.(Call|[GS]etAttr))/,
    'export the model with torch.export, not TorchScript',
  ],
  [
    /^aten\.[\w.]+$/,
    "an exported program's `run_decompositions()` rewrites most ops into Core ATen, which is supported",
  ],
];

export function checkLegality(entryPoints: readonly Operation[], symbols: SymbolTable): void {
  const unsupported = new UnsupportedOps();
  unsupported.search(entryPoints, () => (op) => {
    const callee = func.call.match(op)?.callee;
    if (callee !== undefined) return [symbols.get(callee)];
    const label = faultOf(op);
    if (label) unsupported.add(op, { label, note: ADVICE.find(([pattern]) => pattern.test(label))?.[1] });
    return [];
  });
  unsupported.throwIfAny();
}

/** How to list `op`, if it can't be converted. A type is blamed on the op that makes it. */
function faultOf(op: Operation): string | undefined {
  if (!isTorchOp(op)) return op.has('unregistered') ? op.name : undefined;
  const builtin =
    op.name.startsWith('torch.') && op.results.find((result) => !hasTorchType(result) && result.type !== UNKNOWN_TYPE);
  if (builtin) return `${nameOf(op)} with the type ${builtin.type.text}`;
  const isKnown =
    op.has('pure') || op.has('terminator') || structuralOps.has(op.definition) || definedNameOf(nameOf(op));
  if (!isKnown) return nameOf(op);
  const element = op.results
    .map(({ type }) => readTorchTensorType(type)?.element)
    .find((type) => type?.kind === 'opaque');
  return element && `${nameOf(op)} with the type ${element.text}`;
}
