// The pass: each entry point and initializer is built anew with its callees inlined, and the original functions go.
import { func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { Builder, isPublic, referencedSymbols, SymbolTable, walk, type Operation, type Pass } from '@weft/ir-core';
import { sdy, stablehlo } from '@weft/dialect-stablehlo';
import { buildInitializer } from '@weft/tensor-builder';
import { Converter } from './converter.ts';
import { checkLegality } from './legality.ts';
import { convertGlobal } from './lowerings/globals.ts';
import { buildEntryPoint } from './signature.ts';

export const stablehloToLinalg: Pass = {
  name: 'iree-stablehlo-to-linalg',
  summary: 'Converts StableHLO and CHLO to linalg on tensors, inlining all calls',
  aliases: ['iree-stablehlo-to-iree-input'],
  isModuleWide: true,
  run(module, { options }) {
    const symbols = new SymbolTable(module);
    const originals = module.body.operations.filter((op) => func.func.is(op) || sdy.mesh.is(op));
    const entryPoints = entryPointsOf(module);
    const initializers = module.body.operations.filter((op) => util.initializer.is(op));
    checkLegality(module, [...initializers, ...entryPoints], symbols);
    for (const initializer of initializers) {
      buildInitializer(Builder.before(initializer), (builder) =>
        new Converter(builder, symbols, options).inline(initializer.regions[0], []),
      );
    }
    for (const entryPoint of entryPoints) {
      buildEntryPoint(entryPoint, symbols, (builder, inputs) =>
        new Converter(builder, symbols, options).inline(entryPoint.regions[0], inputs),
      );
    }
    for (const op of [...originals, ...initializers]) op.erase();
    for (const op of module.body.operations) if (util.global.is(op)) convertGlobal(op);
  },
};

/** The public functions, but for the reducers and comparators of custom calls, which JAX leaves public too. */
function entryPointsOf(module: Operation): Operation[] {
  const computations = new Set<string>();
  walk(module, (op) => {
    if (stablehlo.customCall.is(op)) for (const name of referencedSymbols(op)) computations.add(name);
  });
  return module.body.operations.filter(
    (op) =>
      func.func.is(op) &&
      op.regions[0].blocks.length > 0 &&
      isPublic(op) &&
      !computations.has(func.func.read(op).sym_name),
  );
}
