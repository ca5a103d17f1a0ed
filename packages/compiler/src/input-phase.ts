// What the phase `input` runs: the plugins' own passes, the conversions that the module needs, and the plugins' lowerings.
import { inputConversionPipeline } from '@weft/input-conversion';
import { Builder, CompileError, walk, type Options, type Pass } from '@weft/ir-core';
import { applyOwnLowering, hasOwnLowering, TensorBuilder } from '@weft/tensor-builder';
import type { PluginRegistry } from './registry.ts';

/** The frontends lower those that they meet. This takes the rest, which stand among linalg ops. */
export const lowerPluginOps: Pass = {
  name: 'weft-lower-plugin-ops',
  summary: 'Lowers the ops that bring their own lowering.',
  run(module, { options }) {
    walk(module, (op) => {
      if (!hasOwnLowering(op)) return;
      const builder = new TensorBuilder(Builder.before(op));
      try {
        const inputs = op.operands.map((value) => builder.wrap(value));
        const results = applyOwnLowering(inputs, { op, builder, options });
        op.replaceWith(results.map((tensor, at) => builder.unwrap(tensor, op.results[at].tensorType)));
      } catch (error) {
        throw error instanceof CompileError ? error.at(op.location) : error;
      }
    });
  },
};

/** What a module with no frontend's ops needs. */
export const commonInputConversion: Pass = {
  name: 'iree-common-input-transformation-pipeline',
  summary: 'Converts named linalg ops, branches, ml_program and the like to linalg on tensors, with no frontend.',
  isModuleWide: true,
  run: (module, { options, run }) => run(inputConversionPipeline(module, 'none', [], options)),
};

export function autoInputConversion(registry: PluginRegistry): Pass {
  return {
    name: 'iree-auto-input-conversion',
    summary: 'Converts any input to linalg on tensors, with the passes that the module needs.',
    isModuleWide: true,
    async run(module, { options, run }) {
      // These may bring in ops of a frontend, so they come before detection.
      await run(registry.passesAt('inputPasses', options));
      const inputType = registry.chosenInputType(options);
      await run(inputConversionPipeline(module, inputType, registry.inputTypes(options), options));
      if (hasPluginOps(registry, options)) await run([lowerPluginOps]);
    },
  };
}

function hasPluginOps(registry: PluginRegistry, options: Options): boolean {
  return registry.dialects(options).some(({ ops }) => ops.some((definition) => hasOwnLowering({ definition })));
}
