// Rewrites each `tensor.dim` in terms of the sizes that the function starts from, so that asking for a size never keeps
// a tensor alive, nor its producer from fusing.
import { DimEmitter, tensor } from '@weft/dialect-standard';
import { Builder, dims, ShapeAnalysis, walk, type Pass, type SymbolSource } from '@weft/ir-core';
import { callablesOf } from '../host-blocks.ts';

export const resolveDims: Pass = {
  name: 'resolve-shaped-type-result-dims',
  summary: "Computes the sizes of results from those of the function's arguments.",
  aliases: ['resolve-ranked-shaped-type-result-dims'],
  run(module) {
    const shapes = new ShapeAnalysis();
    for (const callable of callablesOf(module)) {
      walk(callable, (op) => {
        const source = tensor.dim.match(op)?.source;
        if (!source) return;
        const size = shapes.integerOf(op.result);
        const atom = dims.asAtom(size);
        if (atom?.kind === 'symbol' && (atom.source as SymbolSource).value === source) return;
        op.replaceWith([new DimEmitter(Builder.before(op)).index(size)]);
      });
    }
  },
};
