// The pass: each entry point and initializer is built anew with its callees inlined, and the original functions go.
import { func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { Builder, isPublic, referencedSymbols, SymbolTable, walk, type Operation, type Pass } from '@weft/ir-core';
import { sdy, stablehlo } from '@weft/dialect-stablehlo';
import { buildFunction, TensorBuilder } from '@weft/tensor-builder';
import { Converter } from './converter.ts';
import { checkLegality, containsStablehlo } from './legality.ts';
import { convertGlobal } from './lowerings/globals.ts';
import { lowerings } from './lowerings/index.ts';
import { signatureOf } from './signature.ts';

export const stablehloToLinalg: Pass = {
  name: 'iree-stablehlo-to-linalg',
  summary: 'Converts StableHLO and CHLO to linalg on tensors, inlining all calls',
  run(module) {
    const symbols = new SymbolTable(module);
    const originals = module.body.operations.filter((op) => func.func.is(op) || sdy.mesh.is(op));
    const entryPoints = entryPointsOf(module);
    const initializers = module.body.operations.filter(isOwnInitializer);
    checkLegality(module, [...initializers, ...entryPoints], symbols);
    for (const initializer of initializers) {
      const outer = Builder.before(initializer);
      const body = outer.region([], (ir) => {
        new Converter(new TensorBuilder(ir), symbols).inline(initializer.regions[0], []);
        util.ret.build(ir, { operands: [] });
      });
      util.initializer.build(outer, {}, { regions: [body] });
    }
    for (const entryPoint of entryPoints) {
      const signature = signatureOf(entryPoint, symbols);
      buildFunction(Builder.before(entryPoint), signature, (builder, inputs) =>
        new Converter(builder, symbols).call(signature.name, inputs),
      );
    }
    for (const op of [...originals, ...initializers]) op.erase();
    for (const op of module.body.operations) if (util.global.is(op)) convertGlobal(op);
  },
};

/** One that is in linalg already stays as it is. */
function isOwnInitializer(op: Operation): boolean {
  if (!util.initializer.is(op)) return false;
  return containsStablehlo(op) || op.body.operations.every((each) => !each.next || lowerings.has(each.definition));
}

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
